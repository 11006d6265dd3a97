PRAGMA journal_mode = delete;
PRAGMA application_id = 0;
PRAGMA user_version = 0;
BEGIN TRANSACTION;
CREATE TABLE kept (
    name TEXT PRIMARY KEY, stamp TEXT NOT NULL, record TEXT NOT NULL, files TEXT NOT NULL
);
INSERT INTO "kept" VALUES('puzzle physics-concepts-76ea3fce7689','73d6b4834a87f3268f0b0672da63294b012e9605d8c023f268cdaa8383da2c8b','{"puzzle": "run-media/7349c6f5adfbdf3725fe6854.png", "puzzle_size": null, "prompts": {"video": "A full mug of coffee is knocked over on a table. One continuous, realistic shot, with no cuts and no writing on the screen."}, "reference": null}','["run-media/7349c6f5adfbdf3725fe6854.png"]');
INSERT INTO "kept" VALUES('output 1cc77621e00d2ed76c11708068db246b5cf0fecd00c76394d694b8a45080516b','','{"kind": "clip", "fps": 8.0, "times": null, "frames": 12, "src": "run-media/cbb97aa5139808f511473ba8.mp4", "original": "run-media/cbb97aa5139808f511473ba8.mp4"}','["run-media/cbb97aa5139808f511473ba8.mp4"]');
COMMIT;
