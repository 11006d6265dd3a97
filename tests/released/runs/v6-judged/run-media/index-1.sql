PRAGMA journal_mode = delete;
PRAGMA application_id = 0;
PRAGMA user_version = 0;
BEGIN TRANSACTION;
CREATE TABLE kept (
    name TEXT PRIMARY KEY, stamp TEXT NOT NULL, record TEXT NOT NULL, files TEXT NOT NULL
);
INSERT INTO "kept" VALUES('puzzle physics-concepts-76ea3fce7689','73d6b4834a87f3268f0b0672da63294b012e9605d8c023f268cdaa8383da2c8b','{"puzzle": "run-media/7349c6f5adfbdf3725fe6854.png", "puzzle_size": null, "prompts": {"video": "A full mug of coffee is knocked over on a table. One continuous, realistic shot, with no cuts and no writing on the screen."}, "reference": null}','["run-media/7349c6f5adfbdf3725fe6854.png"]');
INSERT INTO "kept" VALUES('output e60e18233da6e90721e2ed115cae12eb3df9e6d557884e8e30ab13b7a1544f58','','{"kind": "clip", "fps": 8.0, "times": null, "frames": 12, "src": "run-media/159fad4bd7d0d4c38ab88342.mp4", "original": "run-media/159fad4bd7d0d4c38ab88342.mp4"}','["run-media/159fad4bd7d0d4c38ab88342.mp4"]');
COMMIT;
