-- A run of `framegate score`, as version 1 of the database stored it.
PRAGMA application_id = 1718051188;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE items (id TEXT PRIMARY KEY, task TEXT NOT NULL, level TEXT NOT NULL);
INSERT INTO "items" VALUES('maze-11e0697598f2','maze','easy');
INSERT INTO "items" VALUES('maze-3d380ee5ac05','maze','easy');
INSERT INTO "items" VALUES('maze-43407c4366ca','maze','easy');
INSERT INTO "items" VALUES('maze-a94b957f7011','maze','easy');
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    fingerprint TEXT UNIQUE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT
);
INSERT INTO "results" VALUES(1,'maze-43407c4366ca',NULL,'missing','no output was found',NULL);
INSERT INTO "results" VALUES(2,'maze-a94b957f7011','2e5ce00a72ca3226a67d382da02547b4c6c5b3e9d2f7ce8644511440ea6d1523','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.05,"backtracks":0},"reading":{"kind":"moves","start":[445.5,165.5],"start_inferred":false,"goal":[833.5,553.5],"corridor":145.8,"path":[[445.5,165.5],[639.5,165.5],[833.5,165.5],[833.5,359.5],[833.5,553.5]],"path_frames":[0,1,2,3,4],"branches":[],"moves":"RRDD"},"reason":"","puzzle_source":"item","versions":{"verifier":"2afe76e259aa","settings":"57c2271f10d4","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(3,'maze-3d380ee5ac05','66cd416ae98904fc43e7c451bc939895b55f3edbf3fb8e296f1803b57edec2ca','fail','the text states no moves; it should end like `Answer: R R D`','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the text states no moves; it should end like `Answer: R R D`","place":null}],"metrics":{"goal_touched":false,"progress":0.0},"reading":{},"reason":"the text states no moves; it should end like `Answer: R R D`","puzzle_source":"item","versions":{"verifier":"2afe76e259aa","settings":"57c2271f10d4","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(4,'maze-11e0697598f2','dd3773bac59fc7342d0a16e48828aff1aa48a33876ab4e1e9519dcaa6707e061','unreadable','the file is empty',NULL);
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
INSERT INTO "samples" VALUES(0,'maze-11e0697598f2','0','maze-11e0697598f2.txt',4);
INSERT INTO "samples" VALUES(1,'maze-3d380ee5ac05','0','maze-3d380ee5ac05.txt',3);
INSERT INTO "samples" VALUES(2,'maze-43407c4366ca',NULL,NULL,1);
INSERT INTO "samples" VALUES(3,'maze-a94b957f7011','0','maze-a94b957f7011.txt',2);
CREATE INDEX results_by_item ON results (item);
COMMIT;
