PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
INSERT INTO "account" VALUES('3dbb678746f64120','10.00','2.70');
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
INSERT INTO "charges" VALUES(1,'generation','2026-12-31T15:30:48+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(2,'generation','2026-12-31T15:30:49+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(3,'generation','2026-12-31T15:30:49+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(4,'generation','2026-12-31T15:30:49+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(5,'generation','2026-12-31T15:30:49+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(6,'generation','2026-12-31T15:30:49+00:00','0.25','0.25',1);
INSERT INTO "charges" VALUES(7,'generation','2026-12-31T15:30:53+00:00','0.40','0.40',1);
INSERT INTO "charges" VALUES(8,'generation','2026-12-31T15:30:54+00:00','0.40','0.40',1);
INSERT INTO "charges" VALUES(9,'generation','2026-12-31T15:30:54+00:00','0.40','0.40',1);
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
INSERT INTO "jobs" VALUES(1,1,'maze-db40ab56a70f',0,'635c743f41534cc9bf6cafd9','5db2d7670f04ed03f223f98e','269b83350d0556494b8e6840','inputs/5db2d7670f04ed03f223f98e.png',1074215430,'outputs/scripted-honest-0.5/maze-db40ab56a70f_0',0,'delivered',NULL,'','{"solver": "wall-jumper"}','outputs/scripted-honest-0.5/maze-db40ab56a70f_0.txt',1,'eef578dfd6b4dd5169b75f54 11 1798731048403839818');
INSERT INTO "jobs" VALUES(2,1,'maze-20deaeae874b',0,'6e75338b8d4730f09192f51a','5f4e42a423e98a67e680d2ec','db60a56715a31ba37a8f97ac','inputs/5f4e42a423e98a67e680d2ec.png',2146152157,'outputs/scripted-honest-0.5/maze-20deaeae874b_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5/maze-20deaeae874b_0.txt',3,'d5d968502a01163ba3c89f13 13 1798731049129099867');
INSERT INTO "jobs" VALUES(3,1,'maze-4fb781626583',0,'80acbf33036ea3fb2ac69f78','ea14b7cd111ee404086cb58f','d26c7dd8193af88eb66417c2','inputs/ea14b7cd111ee404086cb58f.png',1162950952,'outputs/scripted-honest-0.5/maze-4fb781626583_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5/maze-4fb781626583_0.txt',2,'c12339cb6ecc29c8f789827d 15 1798731049311401507');
INSERT INTO "jobs" VALUES(4,1,'maze-db40ab56a70f',1,'635c743f41534cc9bf6cafd9','5db2d7670f04ed03f223f98e','269b83350d0556494b8e6840','inputs/5db2d7670f04ed03f223f98e.png',1074215431,'outputs/scripted-honest-0.5/maze-db40ab56a70f_1',0,'delivered',NULL,'','{"solver": "quitter"}','outputs/scripted-honest-0.5/maze-db40ab56a70f_1.txt',4,'eef578dfd6b4dd5169b75f54 17 1798731049373128523');
INSERT INTO "jobs" VALUES(5,1,'maze-20deaeae874b',1,'6e75338b8d4730f09192f51a','5f4e42a423e98a67e680d2ec','db60a56715a31ba37a8f97ac','inputs/5f4e42a423e98a67e680d2ec.png',2146152158,'outputs/scripted-honest-0.5/maze-20deaeae874b_1',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5/maze-20deaeae874b_1.txt',3,'d5d968502a01163ba3c89f13 13 1798731049418407693');
INSERT INTO "jobs" VALUES(6,1,'maze-4fb781626583',1,'80acbf33036ea3fb2ac69f78','ea14b7cd111ee404086cb58f','d26c7dd8193af88eb66417c2','inputs/ea14b7cd111ee404086cb58f.png',1162950953,'outputs/scripted-honest-0.5/maze-4fb781626583_1',0,'delivered',NULL,'','{"solver": "quitter"}','outputs/scripted-honest-0.5/maze-4fb781626583_1.txt',5,'c12339cb6ecc29c8f789827d 13 1798731049456989654');
INSERT INTO "jobs" VALUES(7,2,'maze-db40ab56a70f',0,'c38af4b6f8ef8ca54785acf4','5db2d7670f04ed03f223f98e','269b83350d0556494b8e6840','inputs/5db2d7670f04ed03f223f98e.png',1074215430,'outputs/scripted-honest-0.5-2/maze-db40ab56a70f_0',0,'delivered',NULL,'','{"solver": "teleporter"}','outputs/scripted-honest-0.5-2/maze-db40ab56a70f_0.png',6,'eef578dfd6b4dd5169b75f54 5232 1798731054292943717');
INSERT INTO "jobs" VALUES(8,2,'maze-20deaeae874b',0,'c38af4b6f8ef8ca54785acf4','5f4e42a423e98a67e680d2ec','db60a56715a31ba37a8f97ac','inputs/5f4e42a423e98a67e680d2ec.png',2146152157,'outputs/scripted-honest-0.5-2/maze-20deaeae874b_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5-2/maze-20deaeae874b_0.png',8,'d5d968502a01163ba3c89f13 3329 1798731054532854732');
INSERT INTO "jobs" VALUES(9,2,'maze-4fb781626583',0,'c38af4b6f8ef8ca54785acf4','ea14b7cd111ee404086cb58f','d26c7dd8193af88eb66417c2','inputs/ea14b7cd111ee404086cb58f.png',1162950952,'outputs/scripted-honest-0.5-2/maze-4fb781626583_0',0,'delivered',NULL,'','{"solver": "honest"}','outputs/scripted-honest-0.5-2/maze-4fb781626583_0.png',7,'c12339cb6ecc29c8f789827d 3351 1798731054960756124');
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
INSERT INTO "results" VALUES(1,'maze-db40ab56a70f','5f2682e63d1baf10418307a73a9e92e87f9d4c97fdc5adab89f80736603fb3fb','fail','the agent crosses the wall at move 1','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":false,"method":"text","frame":null,"reason":"the agent crosses the wall at move 1","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":0.0,"path_ratio":0.388,"backtracks":0,"move_ratio":0.333},"reading":{"kind":"moves","start":[553.5,165.5],"start_inferred":false,"goal":[553.5,553.5],"corridor":146.4,"path":[[553.5,165.5],[553.5,359.5],[553.5,553.5]],"path_frames":[0,1,2],"branches":[],"moves":"DD"},"reason":"the agent crosses the wall at move 1","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(2,'maze-4fb781626583','cbf69dc7933ca9604793d96ee7144fff040c229684eab90036b310a8a671e2fb','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.049,"backtracks":0,"move_ratio":1.0},"reading":{"kind":"moves","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":146.4,"path":[[165.5,553.5],[165.5,359.5],[165.5,165.5],[359.5,165.5],[553.5,165.5]],"path_frames":[0,1,2,3,4],"branches":[],"moves":"UURR"},"reason":"","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(3,'maze-20deaeae874b','e46957f3d82bca04842203cec89452d03ab125ddf11ab7a38aabe9511915dd83','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.067,"backtracks":0,"move_ratio":1.0},"reading":{"kind":"moves","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":146.4,"path":[[165.5,165.5],[359.5,165.5],[553.5,165.5],[553.5,359.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"RRD"},"reason":"","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(4,'maze-db40ab56a70f','d36f290edcf53da2bb56aab259efeb7ec1ee3c3b417f173e86e405ea05a6dbd6','fail','the agent ends 1.3 corridor widths from the goal at move 5','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the agent ends 1.3 corridor widths from the goal at move 5","place":null}],"metrics":{"goal_touched":false,"progress":0.796,"path_ratio":0.97,"backtracks":0,"move_ratio":0.833},"reading":{"kind":"moves","start":[553.5,165.5],"start_inferred":false,"goal":[553.5,553.5],"corridor":146.4,"path":[[553.5,165.5],[359.5,165.5],[359.5,359.5],[165.5,359.5],[165.5,553.5],[359.5,553.5]],"path_frames":[0,1,2,3,4,5],"branches":[],"moves":"LDLDR"},"reason":"the agent ends 1.3 corridor widths from the goal at move 5","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(5,'maze-4fb781626583','61c902042da2943083897fd997d289f3e6acba1f16f888503c34df33a5d45e1f','fail','the agent ends 1.3 corridor widths from the goal at move 3','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":0,"gates":[{"name":"no_wall_crossing","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"text","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"text","frame":null,"reason":"the agent ends 1.3 corridor widths from the goal at move 3","place":null}],"metrics":{"goal_touched":false,"progress":0.725,"path_ratio":0.786,"backtracks":0,"move_ratio":0.75},"reading":{"kind":"moves","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":146.4,"path":[[165.5,553.5],[165.5,359.5],[165.5,165.5],[359.5,165.5]],"path_frames":[0,1,2,3],"branches":[],"moves":"UUR"},"reason":"the agent ends 1.3 corridor widths from the goal at move 3","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(6,'maze-db40ab56a70f','16daa3cee423f25aebd296b21ab7d532c68027722dd8d0e6bd7f347184edd6c2','fail','a second agent or stroke appears at (295, 540)','{"schema_version":1,"task":"maze","outcome":"fail","score":0.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":false,"method":"pixels","frame":0,"reason":"a second agent or stroke appears at (295, 540)","place":[295,540]},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":false,"method":"pixels","frame":0,"reason":"the stroke ends 1.8 corridor widths from the goal at (362, 273)","place":[362,273]}],"metrics":{"goal_touched":false,"progress":0.28,"path_ratio":0.287,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":0.167},"reading":{"kind":"stroke","start":[553.5,165.5],"start_inferred":false,"goal":[553.5,553.5],"corridor":145.9,"path":[[552.6,166.4],[370.0,166.4],[361.6,174.8],[359.5,181.1],[359.5,269.2],[361.6,273.4]],"path_frames":[0,0,0,0,0,0],"branches":[]},"reason":"a second agent or stroke appears at (295, 540)","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(7,'maze-4fb781626583','2d01bfef646076bc11732d7c2a306b7261d47662aca845a1ec37a1e49b0c7a11','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"pixels","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.03,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":1.0},"reading":{"kind":"stroke","start":[165.5,553.5],"start_inferred":false,"goal":[553.5,165.5],"corridor":145.9,"path":[[166.4,552.6],[166.4,179.0],[179.0,166.4],[552.6,166.4]],"path_frames":[0,0,0,0],"branches":[]},"reason":"","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
INSERT INTO "results" VALUES(8,'maze-20deaeae874b','12b06bd8d01d291f20c2616104bba5a26753aa23f0f06e28c67590e525983ae6','pass','','{"schema_version":1,"task":"maze","outcome":"pass","score":1.0,"frames_checked":1,"gates":[{"name":"layout_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_kept","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"single_agent","kind":"integrity","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"no_wall_crossing","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"moves_continuously","kind":"process","passed":true,"method":"pixels","frame":null,"reason":"","place":null},{"name":"goal_reached","kind":"outcome","passed":true,"method":"pixels","frame":null,"reason":"","place":null}],"metrics":{"goal_touched":true,"progress":1.0,"path_ratio":1.053,"backtracks":0,"camera_motion":0.0,"camera_zoom":1.0,"move_ratio":1.0},"reading":{"kind":"stroke","start":[165.5,165.5],"start_inferred":false,"goal":[553.5,359.5],"corridor":145.9,"path":[[166.4,166.4],[540.0,166.4],[552.6,179.0],[552.6,359.5]],"path_frames":[0,0,0,0],"branches":[]},"reason":"","puzzle_source":"item","versions":{"verifier":"b3b573fe8161","settings":"7db19915e085","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","scipy":"1.17.1"}}');
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
CREATE INDEX results_by_item ON results (item);
CREATE INDEX jobs_by_sample ON jobs (contender, item, sample);
CREATE VIEW present_jobs AS SELECT * FROM jobs WHERE id = (
    SELECT max(id) FROM jobs AS rival WHERE NOT outdated
    AND (contender, item, sample) = (jobs.contender, jobs.item, jobs.sample)
);
COMMIT;
