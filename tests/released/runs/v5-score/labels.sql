PRAGMA journal_mode = delete;
PRAGMA application_id = 1718053985;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE contents (result TEXT PRIMARY KEY, content TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "contents" VALUES('result:3ef2a1e91788b39f517b995a3c33dff4','sha256:338e9a9a3eb59b0c8a66f4b854a51780');
INSERT INTO "contents" VALUES('result:56ea9c0071e8104eb03090b9dc525827','sha256:25fa7178b345814245b54942871cffdf');
INSERT INTO "contents" VALUES('result:600467947e9e932adcf0fd126626a54a','sha256:9fd62d1054e8d1618277a3ff7ab6eee0');
INSERT INTO "contents" VALUES('result:60f3eaef4968d8c213a9fa6ec19026c0','sha256:8f763a436a4e5cbad574bb328628b2dd');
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
INSERT INTO "labels" VALUES(1,'maze-20deaeae874b','sha256:25fa7178b345814245b54942871cffdf','ann','pass','{}','{}','',1,'2026-12-31T15:29:41+00:00');
INSERT INTO "labels" VALUES(2,'maze-20deaeae874b','sha256:9fd62d1054e8d1618277a3ff7ab6eee0','ann','fail','{}','{}','too faint, I think',1,'2026-12-31T15:29:41+00:00');
INSERT INTO "labels" VALUES(3,'maze-4fb781626583','sha256:8f763a436a4e5cbad574bb328628b2dd','ann','fail','{}','{}','',1,'2026-12-31T15:29:41+00:00');
INSERT INTO "labels" VALUES(4,'maze-20deaeae874b','sha256:25fa7178b345814245b54942871cffdf','Zoë','pass','{}','{}','',1,'2026-12-31T15:29:41+00:00');
INSERT INTO "labels" VALUES(5,'maze-4fb781626583','sha256:8f763a436a4e5cbad574bb328628b2dd','Zoë','undecided','{}','{}','',1,'2026-12-31T15:29:41+00:00');
CREATE INDEX labels_by_reviewer ON labels (reviewer, item, content);
COMMIT;
