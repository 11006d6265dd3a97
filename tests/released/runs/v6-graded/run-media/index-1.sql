PRAGMA journal_mode = delete;
PRAGMA application_id = 0;
PRAGMA user_version = 0;
BEGIN TRANSACTION;
CREATE TABLE kept (
    name TEXT PRIMARY KEY, stamp TEXT NOT NULL, record TEXT NOT NULL, files TEXT NOT NULL
);
INSERT INTO "kept" VALUES('puzzle spatial-predict-free','bcbce7aa4fb26e3fefe806b6cee384f0d45feb695c7d804cea197c979b6495f7','{"puzzle": "run-media/4abbb575a6701f4d4bd6d67f.png", "puzzle_size": null, "prompts": {"text": "No picture or clip is given. Give your best guess.\n\nWhat is left of the door?\n\nReply with one line: \"Answer:\" and then your answer in a few words."}, "reference": "The sofa by the window", "question": {"type": "relation", "frame": null, "text": "What is left of the door?", "options": [], "kind": "text", "key": "The sofa by the window", "labels": "authored", "chain": []}}','["run-media/4abbb575a6701f4d4bd6d67f.png"]');
INSERT INTO "kept" VALUES('output ff2820bcc7f29a444a09bd8e812203cf97ea9f861ed01f105cc4c8a9f46a695c','','{"kind": "text", "text": "The couch near the window\n", "note": null, "frames": 0, "src": "run-media/2b269cd6f07942b8187c47e8.txt", "original": "run-media/2b269cd6f07942b8187c47e8.txt"}','["run-media/2b269cd6f07942b8187c47e8.txt"]');
INSERT INTO "kept" VALUES('output 33f58f4c3ae46d5968123f809c68c9df611f1f3b423ca22147706d5538b5264b','','{"kind": "text", "text": "The sofa by the window.\n", "note": null, "frames": 0, "src": "run-media/ca1742c3be5702d3c1936641.txt", "original": "run-media/ca1742c3be5702d3c1936641.txt"}','["run-media/ca1742c3be5702d3c1936641.txt"]');
COMMIT;
