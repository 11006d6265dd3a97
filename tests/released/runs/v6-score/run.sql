PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 6;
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
CREATE TABLE graders (
    judge INTEGER PRIMARY KEY REFERENCES judges, standing TEXT NOT NULL
);
CREATE TABLE identities (clips TEXT PRIMARY KEY, found TEXT NOT NULL);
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
CREATE TABLE origins (
    sample INTEGER PRIMARY KEY REFERENCES samples,
    model TEXT,
    groups TEXT NOT NULL,
    line INTEGER,
    columns TEXT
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
INSERT INTO "results" VALUES(2,'maze-20deaeae874b','dc8401e40026016ff7d537bef32e472781112c6fc3ffec25236e439c374e1f7f','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"pixels","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.053,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":1.0},"reading":{"kind":"stroke","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":145.9,"path":[[166.4,166.4],[540.0,166.4],[552.6,179.0],[552.6,359.5]],"path_frames":[0,0,0,0],"branches":[]},"reason":"","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(3,'maze-4fb781626583','c4bf14d14546833858503302cf03cff98760c9958f626fa6b1635b58798f2404','fail','nothing leaves the start at (166, 554)','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"pixels","frame":0,"reason":"nothing leaves the start at (166, 554)","place":[166,554]}],"metrics":{"goal_touched":false,"progress":0.0,"path_ratio":0.0,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":0.0},"reading":{"kind":"stroke","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":145.9,"path":[[165.5,553.5]],"path_frames":[0],"branches":[]},"reason":"nothing leaves the start at (166, 554)","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(4,'maze-20deaeae874b','1589ea55458d0fff99bfe47eba289432b2bf8ca14a11fb00a616c862c7d41099','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.067,"backtracks":0,"move_ratio":1.0},"reading":{"kind":"moves","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":146.4,"path":[[165.5,165.5],[359.5,165.5],[553.5,165.5],[553.5,359.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"RRD"},"reason":"","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(5,'maze-4fb781626583','265badc91b3a483347a00f1414cae87c10f66d1467480a0710c01c8a9607bdda','fail','the agent is in the wall at move 3','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":false,"method":"text","frame":null,"reason":"the agent is in the wall at move 3","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the agent ends 3.0 corridor widths from the goal at move 3","place":null}],"metrics":{"goal_touched":false,"progress":0.488,"path_ratio":0.786,"backtracks":0,"move_ratio":0.75},"reading":{"kind":"moves","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":146.4,"path":[[165.5,553.5],[165.5,359.5],[165.5,165.5],[165.5,-28.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"UUU"},"reason":"the agent is in the wall at move 3","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(6,'maze-4fb781626583','af9ba53c62042f66ffe0afcd30c2a6522b1f6a1c26a0d3916fe0f8627205dd33','unreadable','not a clip or picture (MP4, MOV, WebM, MKV, GIF, PNG, JPEG or WebP)',NULL);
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
CREATE TABLE sets (
    contender INTEGER NOT NULL,
    item TEXT NOT NULL,
    task TEXT NOT NULL,
    digest TEXT,
    source TEXT,
    PRIMARY KEY (contender, item)
) WITHOUT ROWID;
INSERT INTO "sets" VALUES(0,'maze-20deaeae874b','maze','df271a75c47272c749501e4a7623bce3',NULL);
INSERT INTO "sets" VALUES(0,'maze-4fb781626583','maze','b9de6d4f9c14340cd8d49a0904264f4b',NULL);
INSERT INTO "sets" VALUES(0,'maze-db40ab56a70f','maze','1f42df2ba5f1cbb9238403771949dbb4',NULL);
CREATE TABLE steps (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    prompt TEXT NOT NULL REFERENCES prompts,
    is_last INTEGER NOT NULL,
    trace TEXT NOT NULL
);
CREATE INDEX results_by_item ON results (item);
CREATE INDEX jobs_by_sample ON jobs (contender, item, sample);
CREATE VIEW present_jobs AS SELECT * FROM jobs WHERE id = (
    SELECT max(id) FROM jobs AS rival WHERE NOT outdated
    AND (contender, item, sample) = (jobs.contender, jobs.item, jobs.sample)
);
CREATE INDEX origins_by_model ON origins (model);
COMMIT;
