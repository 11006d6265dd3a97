PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
INSERT INTO "account" VALUES('07de48a0554d2a96','1.00','0.01');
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
INSERT INTO "charges" VALUES(1,'grader','2026-12-31T15:53:06+00:00','0.01','0.01',1);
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
INSERT INTO "factors" VALUES('spatial-predict-free','question','{"kind":"text","chance":null,"labels":"authored","text":"What is left of the door?","key":"The sofa by the window"}');
INSERT INTO "factors" VALUES('spatial-predict-free','type','relation');
CREATE TABLE graders (
    judge INTEGER PRIMARY KEY REFERENCES judges, standing TEXT NOT NULL
);
INSERT INTO "graders" VALUES(1,'named');
CREATE TABLE identities (clips TEXT PRIMARY KEY, found TEXT NOT NULL);
CREATE TABLE items (id TEXT PRIMARY KEY, task TEXT NOT NULL, level TEXT NOT NULL);
INSERT INTO "items" VALUES('spatial-predict-free','spatial-predict','L1');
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
INSERT INTO "judgements" VALUES(1,1,'pass','','{"schema_version":1,"task":"spatial-predict","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":true,"method":"judge","frame":null,"reason":"scripted yes","place":null}],"metrics":{"answered":true,"chance":null},"reading":{"answer":"The couch near the window","judge":{"spent":"0.01","requests":1,"cached":0,"warnings":[],"complete":true,"frames":[],"votes":[{"answer_correct":{"passed":true,"reason":"scripted yes","time":0.0}}]}},"reason":"","puzzle_source":"item","versions":{"verifier":"96c8371fd774","settings":"c9aa75426924","numpy":"2.4.6","judge":"openai/stand-in-judge","rubric_digest":"9b53f7b7db47dade"}}',1);
CREATE TABLE judges (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    alone INTEGER NOT NULL,
    identity TEXT NOT NULL UNIQUE
);
INSERT INTO "judges" VALUES(1,'openai/stand-in-judge',0,'openai/stand-in-judge grader=9b53f7b7db47dade');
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
INSERT INTO "results" VALUES(1,'spatial-predict-free','ff2820bcc7f29a444a09bd8e812203cf97ea9f861ed01f105cc4c8a9f46a695c','undecided','rules cannot tell whether this free text means the key; use `framegate grade`','{"schema_version":1,"task":"spatial-predict","outcome":"undecided","score":null,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":null,"method":"text","frame":null,"reason":"rules cannot tell whether this free text means the key; use `framegate grade`","place":null}],"metrics":{"answered":true,"chance":null},"reading":{"answer":"The couch near the window"},"reason":"rules cannot tell whether this free text means the key; use `framegate grade`","puzzle_source":"item","versions":{"verifier":"96c8371fd774","settings":"c9aa75426924","numpy":"2.4.6"}}');
INSERT INTO "results" VALUES(2,'spatial-predict-free','33f58f4c3ae46d5968123f809c68c9df611f1f3b423ca22147706d5538b5264b','pass','','{"schema_version":1,"task":"spatial-predict","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"answered":true,"chance":null},"reading":{"answer":"The sofa by the window."},"reason":"","puzzle_source":"item","versions":{"verifier":"96c8371fd774","settings":"c9aa75426924","numpy":"2.4.6"}}');
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
INSERT INTO "samples" VALUES(0,'spatial-predict-free','0','spatial-predict-free_0.txt',1);
INSERT INTO "samples" VALUES(1,'spatial-predict-free','1','spatial-predict-free_1.txt',2);
CREATE TABLE sets (
    contender INTEGER NOT NULL,
    item TEXT NOT NULL,
    task TEXT NOT NULL,
    digest TEXT,
    source TEXT,
    PRIMARY KEY (contender, item)
) WITHOUT ROWID;
INSERT INTO "sets" VALUES(0,'spatial-predict-free','spatial-predict','9d9cd2bbfe32aec204e385a1d535d7ff',NULL);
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
