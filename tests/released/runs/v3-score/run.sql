PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
CREATE TABLE appointed (
    contender INTEGER NOT NULL,
    alone INTEGER NOT NULL,
    judge INTEGER NOT NULL REFERENCES judges,
    PRIMARY KEY (contender, alone)
);
CREATE TABLE charges (
    id INTEGER PRIMARY KEY,
    purpose TEXT NOT NULL,
    time TEXT NOT NULL,
    reserved TEXT NOT NULL,
    amount TEXT NOT NULL,
    settled INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE contenders (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    modality TEXT NOT NULL,
    settings TEXT NOT NULL,
    folder TEXT NOT NULL UNIQUE,
    UNIQUE (name, modality, settings)
);
CREATE TABLE factors (
    item TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (item, name)
) WITHOUT ROWID;
CREATE TABLE items (id TEXT PRIMARY KEY, task TEXT NOT NULL, level TEXT NOT NULL);
INSERT INTO "items" VALUES('maze-20deaeae874b','maze','easy');
INSERT INTO "items" VALUES('maze-4fb781626583','maze','easy');
INSERT INTO "items" VALUES('maze-db40ab56a70f','maze','easy');
CREATE TABLE jobs (
    id INTEGER PRIMARY KEY REFERENCES charges,
    contender INTEGER NOT NULL REFERENCES contenders,
    item TEXT NOT NULL REFERENCES items,
    sample INTEGER NOT NULL,
    prompt TEXT NOT NULL REFERENCES prompts,
    picture_file TEXT NOT NULL,
    picture_pixels TEXT NOT NULL,
    input TEXT,
    seed INTEGER,
    stem TEXT NOT NULL,
    outdated INTEGER NOT NULL DEFAULT 0,
    state TEXT NOT NULL,
    remote TEXT,
    reason TEXT NOT NULL DEFAULT '',
    usage TEXT,
    output TEXT,
    result INTEGER REFERENCES results,
    checked_under TEXT
);
CREATE TABLE judgements (
    result INTEGER NOT NULL REFERENCES results,
    judge INTEGER NOT NULL REFERENCES judges,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT NOT NULL,
    final INTEGER NOT NULL,
    PRIMARY KEY (result, judge)
);
CREATE TABLE judges (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    alone INTEGER NOT NULL,
    identity TEXT NOT NULL UNIQUE
);
CREATE TABLE planned (
    contender INTEGER NOT NULL REFERENCES contenders,
    item TEXT NOT NULL REFERENCES items,
    samples INTEGER NOT NULL,
    PRIMARY KEY (contender, item)
) WITHOUT ROWID;
CREATE TABLE prompts (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    fingerprint TEXT UNIQUE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT
);
INSERT INTO "results" VALUES(1,'maze-db40ab56a70f',NULL,'missing','no output was found',NULL);
INSERT INTO "results" VALUES(2,'maze-20deaeae874b','12b06bd8d01d291f20c2616104bba5a26753aa23f0f06e28c67590e525983ae6','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"pixels","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.053,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":1.0},"reading":{"kind":"stroke","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":145.9,"path":[[166.4,166.4],[540.0,166.4],[552.6,179.0],[552.6,359.5]],"path_frames":[0,0,0,0],"branches":[]},"reason":"","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(3,'maze-4fb781626583','856460338202e23fcc5f876dbbd237b9e7591a9c6c22e5940a0fdadf0c5fe57e','fail','nothing leaves the start at (166, 554)','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"pixels","frame":0,"reason":"nothing leaves the start at (166, 554)","place":[166,554]}],"metrics":{"goal_touched":false,"progress":0.0,"path_ratio":0.0,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":0.0},"reading":{"kind":"stroke","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":145.9,"path":[[165.5,553.5]],"path_frames":[0],"branches":[]},"reason":"nothing leaves the start at (166, 554)","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(4,'maze-20deaeae874b','a69813c869c86690b693d7d0f9ecdb9473736bfa3ab48c7ee2290837850a2f02','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.067,"backtracks":0,"move_ratio":1.0},"reading":{"kind":"moves","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":146.4,"path":[[165.5,165.5],[359.5,165.5],[553.5,165.5],[553.5,359.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"RRD"},"reason":"","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(5,'maze-4fb781626583','9428ed3e67992dec4f28cc73ab02cc9a7ef729f25241187c38018bfa1c18924c','fail','the agent is in the wall at move 3','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":false,"method":"text","frame":null,"reason":"the agent is in the wall at move 3","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the agent ends 3.0 corridor widths from the goal at move 3","place":null}],"metrics":{"goal_touched":false,"progress":0.488,"path_ratio":0.786,"backtracks":0,"move_ratio":0.75},"reading":{"kind":"moves","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":146.4,"path":[[165.5,553.5],[165.5,359.5],[165.5,165.5],[165.5,-28.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"UUU"},"reason":"the agent is in the wall at move 3","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(6,'maze-4fb781626583','84366a154b59a5f2f14a66a0644daf84de71fd3c46b05cfe9e7c3b7c977827cb','unreadable','not a clip or picture (MP4, MOV, WebM, MKV, GIF, PNG, JPEG or WebP)',NULL);
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
INSERT INTO "samples" VALUES(0,'maze-20deaeae874b','0','maze-20deaeae874b_0.txt',4);
INSERT INTO "samples" VALUES(1,'maze-20deaeae874b','1','maze-20deaeae874b_1.png',2);
INSERT INTO "samples" VALUES(2,'maze-4fb781626583','0','maze-4fb781626583_0.txt',5);
INSERT INTO "samples" VALUES(3,'maze-4fb781626583','1','maze-4fb781626583_1.png',3);
INSERT INTO "samples" VALUES(4,'maze-4fb781626583','2','maze-4fb781626583_2.mp4',6);
INSERT INTO "samples" VALUES(5,'maze-db40ab56a70f',NULL,NULL,1);
CREATE INDEX results_by_item ON results (item);
CREATE INDEX jobs_by_sample ON jobs (contender, item, sample);
CREATE VIEW present_jobs AS SELECT * FROM jobs WHERE id = (
    SELECT max(id) FROM jobs AS rival WHERE NOT outdated
    AND (contender, item, sample) = (jobs.contender, jobs.item, jobs.sample)
);
COMMIT;
