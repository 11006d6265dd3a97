PRAGMA journal_mode = delete;
PRAGMA application_id = 0;
PRAGMA user_version = 0;
BEGIN TRANSACTION;
CREATE TABLE kept (
    name TEXT PRIMARY KEY, stamp TEXT NOT NULL, record TEXT NOT NULL, files TEXT NOT NULL
);
INSERT INTO "kept" VALUES('puzzle spatial-predict-free','bcbce7aa4fb26e3fefe806b6cee384f0d45feb695c7d804cea197c979b6495f7','{"puzzle": "run-media/4abbb575a6701f4d4bd6d67f.png", "puzzle_size": null, "prompts": {"text": "No picture or clip is given. Give your best guess.\n\nWhat is left of the door?\n\nReply with one line: \"Answer:\" and then your answer in a few words."}, "reference": "The sofa by the window", "question": {"type": "relation", "frame": null, "text": "What is left of the door?", "options": [], "kind": "text", "key": "The sofa by the window", "labels": "authored", "chain": []}}','["run-media/4abbb575a6701f4d4bd6d67f.png"]');
INSERT INTO "kept" VALUES('output 54cbff5b0c26c6021412e302d2e2fd42b77a2533efa65a1235fba03a1478f875','','{"kind": "text", "text": "The couch near the window\n", "note": null, "frames": 0, "src": "run-media/0939acad96c9bee842dbc772.txt", "original": "run-media/0939acad96c9bee842dbc772.txt"}','["run-media/0939acad96c9bee842dbc772.txt"]');
INSERT INTO "kept" VALUES('output 5b21af41d92841ea759e1c9fc18669d7387341ac74701a62c89336dfddd9f174','','{"kind": "text", "text": "The sofa by the window.\n", "note": null, "frames": 0, "src": "run-media/a2fb32fa4274dd607f96a555.txt", "original": "run-media/a2fb32fa4274dd607f96a555.txt"}','["run-media/a2fb32fa4274dd607f96a555.txt"]');
COMMIT;
