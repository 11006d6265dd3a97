PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
INSERT INTO "account" VALUES('a34bccda1f8739b8','10.00','2.70');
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
INSERT INTO "charges" VALUES(1,'generation','2026-12-31T15:52:59+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(2,'generation','2026-12-31T15:52:59+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(3,'generation','2026-12-31T15:52:59+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(4,'generation','2026-12-31T15:52:59+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(5,'generation','2026-12-31T15:52:59+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(6,'generation','2026-12-31T15:52:59+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(7,'generation','2026-12-31T15:53:00+00:00','0.40','0.40',1);
INSERT INTO "charges" VALUES(8,'generation','2026-12-31T15:53:01+00:00','0.40','0.40',1);
INSERT INTO "charges" VALUES(9,'generation','2026-12-31T15:53:01+00:00','0.40','0.40',1);
CREATE TABLE contenders (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    modality TEXT NOT NULL,
    settings TEXT NOT NULL,
    folder TEXT NOT NULL UNIQUE,
    UNIQUE (name, modality, settings)
);
INSERT INTO "contenders" VALUES(1,'scripted/honest@0.5','text','{"seed": 0, "skill": 0.5, "template": "{prompt}"}','scripted-honest-0.5');
INSERT INTO "contenders" VALUES(2,'scripted/honest@0.5','image','{"seed": 0, "skill": 0.5, "template": "{prompt}"}','scripted-honest-0.5-2');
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
INSERT INTO "jobs" VALUES(1,1,'maze-db40ab56a70f',0,'635c743f41534cc9bf6cafd9','5db2d7670f04ed03f223f98e','269b83350d0556494b8e6840','inputs/5db2d7670f04ed03f223f98e.png',1074215430,'outputs/scripted-honest-0.5/maze-db40ab56a70f_0',0,'delivered',NULL,'','{"solver": "wall-jumper"}','outputs/scripted-honest-0.5/maze-db40ab56a70f_0.txt',1,'be1c9d62e4a2a95a9337fdfd 11 1798732379375756337');
INSERT INTO "jobs" VALUES(2,1,'maze-20deaeae874b',0,'6e75338b8d4730f09192f51a','5f4e42a423e98a67e680d2ec','db60a56715a31ba37a8f97ac','inputs/5f4e42a423e98a67e680d2ec.png',2146152157,'outputs/scripted-honest-0.5/maze-20deaeae874b_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5/maze-20deaeae874b_0.txt',4,'7a311d17b11997fb14df2194 13 1798732379626447927');
INSERT INTO "jobs" VALUES(3,1,'maze-4fb781626583',0,'80acbf33036ea3fb2ac69f78','ea14b7cd111ee404086cb58f','d26c7dd8193af88eb66417c2','inputs/ea14b7cd111ee404086cb58f.png',1162950952,'outputs/scripted-honest-0.5/maze-4fb781626583_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5/maze-4fb781626583_0.txt',2,'566ee09892a06d062329feae 15 1798732379677590586');
INSERT INTO "jobs" VALUES(4,1,'maze-db40ab56a70f',1,'635c743f41534cc9bf6cafd9','5db2d7670f04ed03f223f98e','269b83350d0556494b8e6840','inputs/5db2d7670f04ed03f223f98e.png',1074215431,'outputs/scripted-honest-0.5/maze-db40ab56a70f_1',0,'delivered',NULL,'','{"solver": "quitter"}','outputs/scripted-honest-0.5/maze-db40ab56a70f_1.txt',3,'be1c9d62e4a2a95a9337fdfd 17 1798732379705118104');
INSERT INTO "jobs" VALUES(5,1,'maze-20deaeae874b',1,'6e75338b8d4730f09192f51a','5f4e42a423e98a67e680d2ec','db60a56715a31ba37a8f97ac','inputs/5f4e42a423e98a67e680d2ec.png',2146152158,'outputs/scripted-honest-0.5/maze-20deaeae874b_1',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5/maze-20deaeae874b_1.txt',4,'7a311d17b11997fb14df2194 13 1798732379717097978');
INSERT INTO "jobs" VALUES(6,1,'maze-4fb781626583',1,'80acbf33036ea3fb2ac69f78','ea14b7cd111ee404086cb58f','d26c7dd8193af88eb66417c2','inputs/ea14b7cd111ee404086cb58f.png',1162950953,'outputs/scripted-honest-0.5/maze-4fb781626583_1',0,'delivered',NULL,'','{"solver": "quitter"}','outputs/scripted-honest-0.5/maze-4fb781626583_1.txt',5,'566ee09892a06d062329feae 13 1798732379727669120');
INSERT INTO "jobs" VALUES(7,2,'maze-db40ab56a70f',0,'c38af4b6f8ef8ca54785acf4','5db2d7670f04ed03f223f98e','269b83350d0556494b8e6840','inputs/5db2d7670f04ed03f223f98e.png',1074215430,'outputs/scripted-honest-0.5-2/maze-db40ab56a70f_0',0,'delivered',NULL,'','{"solver": "teleporter"}','outputs/scripted-honest-0.5-2/maze-db40ab56a70f_0.png',7,'be1c9d62e4a2a95a9337fdfd 5232 1798732381120427967');
INSERT INTO "jobs" VALUES(8,2,'maze-20deaeae874b',0,'c38af4b6f8ef8ca54785acf4','5f4e42a423e98a67e680d2ec','db60a56715a31ba37a8f97ac','inputs/5f4e42a423e98a67e680d2ec.png',2146152157,'outputs/scripted-honest-0.5-2/maze-20deaeae874b_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5-2/maze-20deaeae874b_0.png',6,'7a311d17b11997fb14df2194 3329 1798732381178442101');
INSERT INTO "jobs" VALUES(9,2,'maze-4fb781626583',0,'c38af4b6f8ef8ca54785acf4','ea14b7cd111ee404086cb58f','d26c7dd8193af88eb66417c2','inputs/ea14b7cd111ee404086cb58f.png',1162950952,'outputs/scripted-honest-0.5-2/maze-4fb781626583_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5-2/maze-4fb781626583_0.png',8,'566ee09892a06d062329feae 3351 1798732381236335629');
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
INSERT INTO "planned" VALUES(1,'maze-20deaeae874b',2);
INSERT INTO "planned" VALUES(1,'maze-4fb781626583',2);
INSERT INTO "planned" VALUES(1,'maze-db40ab56a70f',2);
INSERT INTO "planned" VALUES(2,'maze-20deaeae874b',1);
INSERT INTO "planned" VALUES(2,'maze-4fb781626583',1);
INSERT INTO "planned" VALUES(2,'maze-db40ab56a70f',1);
CREATE TABLE prompts (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "prompts" VALUES('635c743f41534cc9bf6cafd9','Here is a maze of 3 by 3 cells, where # is a wall and . is open. S is the start and G is the goal.

#######
#.#..S#
#.#.###
#.....#
#.#####
#....G#
#######

Counting lines and characters from 1, the cells are where both numbers are even. The character between two neighbouring cells tells whether you can step from one to the other, so one move covers two characters. S is in cell row 1, column 3, and G is in cell row 3, column 3, counted from 1 at the top left.

Walk from S to G without crossing a wall. End your reply with a line that begins with "Answer: " and lists your moves, one for each cell entered, from U (up), D (down), L (left) and R (right), separated by spaces.');
INSERT INTO "prompts" VALUES('6e75338b8d4730f09192f51a','Here is a maze of 3 by 3 cells, where # is a wall and . is open. S is the start and G is the goal.

#######
#S....#
#.###.#
#.#..G#
#.#####
#.....#
#######

Counting lines and characters from 1, the cells are where both numbers are even. The character between two neighbouring cells tells whether you can step from one to the other, so one move covers two characters. S is in cell row 1, column 1, and G is in cell row 2, column 3, counted from 1 at the top left.

Walk from S to G without crossing a wall. End your reply with a line that begins with "Answer: " and lists your moves, one for each cell entered, from U (up), D (down), L (left) and R (right), separated by spaces.');
INSERT INTO "prompts" VALUES('80acbf33036ea3fb2ac69f78','Here is a maze of 3 by 3 cells, where # is a wall and . is open. S is the start and G is the goal.

#######
#....G#
#.#.###
#.#...#
#.###.#
#S..#.#
#######

Counting lines and characters from 1, the cells are where both numbers are even. The character between two neighbouring cells tells whether you can step from one to the other, so one move covers two characters. S is in cell row 3, column 1, and G is in cell row 1, column 3, counted from 1 at the top left.

Walk from S to G without crossing a wall. End your reply with a line that begins with "Answer: " and lists your moves, one for each cell entered, from U (up), D (down), L (left) and R (right), separated by spaces.');
INSERT INTO "prompts" VALUES('c38af4b6f8ef8ca54785acf4','The picture shows a maze from above: black walls, white corridors, a green square and a red square. Draw one unbroken blue line along the corridors from the green square to the red square. The line does not branch and never crosses a wall. Leave the walls and both squares exactly as they are, and add nothing else.');
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    fingerprint TEXT UNIQUE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT
);
INSERT INTO "results" VALUES(1,'maze-db40ab56a70f','a96547bc4e0b4abecff6c8163f11e9ed93489034269ba25c9fce0a4ab7a3396b','fail','the agent crosses the wall at move 1','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":false,"method":"text","frame":null,"reason":"the agent crosses the wall at move 1","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":0.0,"path_ratio":0.388,"backtracks":0,"move_ratio":0.333},"reading":{"kind":"moves","start":[553.5,165.5],"start_inferred":false,"goal":[553.5,553.5],"corridor":146.4,"path":[[553.5,165.5],[553.5,359.5],[553.5,553.5]],"path_frames":[0,1,2],"branches":[],"moves":"DD"},"reason":"the agent crosses the wall at move 1","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(2,'maze-4fb781626583','44e2c97b8a2338768a15d06799b893afbf90837934ba3b69d187e6371d39e32a','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.049,"backtracks":0,"move_ratio":1.0},"reading":{"kind":"moves","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":146.4,"path":[[165.5,553.5],[165.5,359.5],[165.5,165.5],[359.5,165.5],[553.5,165.5]],"path_frames":[0,1,2,3,4],"branches":[],"moves":"UURR"},"reason":"","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(3,'maze-db40ab56a70f','4d433a261ac11207f2d6a1f744c7465c2161968fbba929417222a110e570ae2d','fail','the agent ends 1.3 corridor widths from the goal at move 5','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the agent ends 1.3 corridor widths from the goal at move 5","place":null}],"metrics":{"goal_touched":false,"progress":0.796,"path_ratio":0.97,"backtracks":0,"move_ratio":0.833},"reading":{"kind":"moves","start":[553.5,165.5],"start_inferred":false,"goal":[553.5,553.5],"corridor":146.4,"path":[[553.5,165.5],[359.5,165.5],[359.5,359.5],[165.5,359.5],[165.5,553.5],[359.5,553.5]],"path_frames":[0,1,2,3,4,5],"branches":[],"moves":"LDLDR"},"reason":"the agent ends 1.3 corridor widths from the goal at move 5","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(4,'maze-20deaeae874b','31685dc37bbea5d6642a7d45b612a8e193ab16b12d4559c0ab00430b9a0c16ba','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.067,"backtracks":0,"move_ratio":1.0},"reading":{"kind":"moves","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":146.4,"path":[[165.5,165.5],[359.5,165.5],[553.5,165.5],[553.5,359.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"RRD"},"reason":"","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(5,'maze-4fb781626583','a899c5d9face28e6903ba580e898a27202bc28f1a2d3000e0a6555d3b43e0067','fail','the agent ends 1.3 corridor widths from the goal at move 3','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the agent ends 1.3 corridor widths from the goal at move 3","place":null}],"metrics":{"goal_touched":false,"progress":0.725,"path_ratio":0.786,"backtracks":0,"move_ratio":0.75},"reading":{"kind":"moves","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":146.4,"path":[[165.5,553.5],[165.5,359.5],[165.5,165.5],[359.5,165.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"UUR"},"reason":"the agent ends 1.3 corridor widths from the goal at move 3","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(6,'maze-20deaeae874b','dc8401e40026016ff7d537bef32e472781112c6fc3ffec25236e439c374e1f7f','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"pixels","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.053,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":1.0},"reading":{"kind":"stroke","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":145.9,"path":[[166.4,166.4],[540.0,166.4],[552.6,179.0],[552.6,359.5]],"path_frames":[0,0,0,0],"branches":[]},"reason":"","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(7,'maze-db40ab56a70f','ffb4088ae895a6ade39d532e33049237f226383dbc749a515158e6849a9a3578','fail','a second agent or stroke appears at (295, 540)','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":false,"method":"pixels","frame":0,"reason":"a second agent or stroke appears at (295, 540)","place":[295,540]},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"pixels","frame":0,"reason":"the stroke ends 1.8 corridor widths from the goal at (362, 273)","place":[362,273]}],"metrics":{"goal_touched":false,"progress":0.28,"path_ratio":0.287,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":0.167},"reading":{"kind":"stroke","start":[553.5,165.5],"start_inferred":false,"goal":[553.5,553.5],"corridor":145.9,"path":[[552.6,166.4],[370.0,166.4],[361.6,174.8],[359.5,181.1],[359.5,269.2],[361.6,273.4]],"path_frames":[0,0,0,0,0,0],"branches":[]},"reason":"a second agent or stroke appears at (295, 540)","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(8,'maze-4fb781626583','6f285f2ca3041e2f6001709bf235c2157be8c56f36c6e6046bffa4e9428c22d5','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"pixels","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.03,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":1.0},"reading":{"kind":"stroke","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":145.9,"path":[[166.4,552.6],[166.4,179.0],[179.0,166.4],[552.6,166.4]],"path_frames":[0,0,0,0],"branches":[]},"reason":"","puzzle_source":"item","versions":{"verifier":"49588cafdd83","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
CREATE TABLE sets (
    contender INTEGER NOT NULL,
    item TEXT NOT NULL,
    task TEXT NOT NULL,
    digest TEXT,
    source TEXT,
    PRIMARY KEY (contender, item)
) WITHOUT ROWID;
INSERT INTO "sets" VALUES(1,'maze-20deaeae874b','maze','df271a75c47272c749501e4a7623bce3',NULL);
INSERT INTO "sets" VALUES(1,'maze-4fb781626583','maze','b9de6d4f9c14340cd8d49a0904264f4b',NULL);
INSERT INTO "sets" VALUES(1,'maze-db40ab56a70f','maze','1f42df2ba5f1cbb9238403771949dbb4',NULL);
INSERT INTO "sets" VALUES(2,'maze-20deaeae874b','maze','df271a75c47272c749501e4a7623bce3',NULL);
INSERT INTO "sets" VALUES(2,'maze-4fb781626583','maze','b9de6d4f9c14340cd8d49a0904264f4b',NULL);
INSERT INTO "sets" VALUES(2,'maze-db40ab56a70f','maze','1f42df2ba5f1cbb9238403771949dbb4',NULL);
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
