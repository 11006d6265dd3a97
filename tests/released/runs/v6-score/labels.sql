PRAGMA journal_mode = delete;
PRAGMA application_id = 1718053985;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE contents (result TEXT PRIMARY KEY, content TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "contents" VALUES('result:7fac5abd1026bf2fe7017c8dcd6493ed','sha256:338e9a9a3eb59b0c8a66f4b854a51780');
INSERT INTO "contents" VALUES('result:9e2195b8f2617ce0122d85b25eed9be2','sha256:9fd62d1054e8d1618277a3ff7ab6eee0');
INSERT INTO "contents" VALUES('result:a9f58999024e51eea32e67303d09de81','sha256:8f763a436a4e5cbad574bb328628b2dd');
INSERT INTO "contents" VALUES('result:b2c04115d13b37a6e9b36a6dd2b6cb48','sha256:25fa7178b345814245b54942871cffdf');
CREATE TABLE drawn (
        item TEXT NOT NULL, content TEXT NOT NULL, verdicts TEXT NOT NULL,
        PRIMARY KEY (item, content)
    ) WITHOUT ROWID;
INSERT INTO "drawn" VALUES('maze-20deaeae874b','sha256:25fa7178b345814245b54942871cffdf','pass');
INSERT INTO "drawn" VALUES('maze-20deaeae874b','sha256:9fd62d1054e8d1618277a3ff7ab6eee0','pass');
INSERT INTO "drawn" VALUES('maze-4fb781626583','sha256:338e9a9a3eb59b0c8a66f4b854a51780','fail');
INSERT INTO "drawn" VALUES('maze-4fb781626583','sha256:8f763a436a4e5cbad574bb328628b2dd','fail');
CREATE TABLE labels (
        id INTEGER PRIMARY KEY,
        item TEXT NOT NULL,
        content TEXT NOT NULL,
        reviewer TEXT NOT NULL,
        outcome TEXT NOT NULL,
        gates TEXT NOT NULL,
        frames TEXT NOT NULL,
        note TEXT NOT NULL,
        blind INTEGER NOT NULL,
        time TEXT NOT NULL
    );
INSERT INTO "labels" VALUES(1,'maze-20deaeae874b','sha256:25fa7178b345814245b54942871cffdf','ann','pass','{}','{}','',1,'2026-12-31T15:52:58+00:00');
INSERT INTO "labels" VALUES(2,'maze-20deaeae874b','sha256:9fd62d1054e8d1618277a3ff7ab6eee0','ann','fail','{}','{}','too faint, I think',1,'2026-12-31T15:52:58+00:00');
INSERT INTO "labels" VALUES(3,'maze-4fb781626583','sha256:8f763a436a4e5cbad574bb328628b2dd','ann','fail','{}','{}','',1,'2026-12-31T15:52:58+00:00');
INSERT INTO "labels" VALUES(4,'maze-20deaeae874b','sha256:25fa7178b345814245b54942871cffdf','Zoë','pass','{}','{}','',1,'2026-12-31T15:52:58+00:00');
INSERT INTO "labels" VALUES(5,'maze-4fb781626583','sha256:8f763a436a4e5cbad574bb328628b2dd','Zoë','undecided','{}','{}','',1,'2026-12-31T15:52:58+00:00');
CREATE INDEX labels_by_reviewer ON labels (reviewer, item, content);
COMMIT;
