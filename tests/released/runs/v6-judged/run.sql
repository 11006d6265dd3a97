PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
INSERT INTO "account" VALUES('1cfb8de9e44b2fd7','1.00','0.02');
CREATE TABLE appointed (
    contender INTEGER NOT NULL,
    alone INTEGER NOT NULL,
    judge INTEGER NOT NULL REFERENCES judges,
    PRIMARY KEY (contender, alone)
);
INSERT INTO "appointed" VALUES(0,0,1);
CREATE TABLE charges (
    id INTEGER PRIMARY KEY,
    purpose TEXT NOT NULL,
    time TEXT NOT NULL,
    reserved TEXT NOT NULL,
    amount TEXT NOT NULL,
    settled INTEGER NOT NULL DEFAULT 0
);
INSERT INTO "charges" VALUES(1,'judge','2026-12-31T15:53:04+00:00','0.02','0.02',1);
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
INSERT INTO "items" VALUES('physics-concepts-76ea3fce7689','physics-concepts','easy');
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
INSERT INTO "judgements" VALUES(1,1,'pass','','{"schema_version":1,"task":"physics-concepts","outcome":"pass","score":1.0,"frames_checked":12,"gates":[{"name":"physics_accurate","kind":"process","passed":true,"method":"judge","frame":null,"reason":"scripted yes","place":null},{"name":"motion_natural","kind":"process","passed":true,"method":"judge","frame":null,"reason":"scripted yes","place":null},{"name":"looks_real","kind":"integrity","passed":true,"method":"judge","frame":null,"reason":"scripted yes","place":null},{"name":"prompt_followed","kind":"outcome","passed":true,"method":"judge","frame":null,"reason":"scripted yes","place":null}],"metrics":{"frozen":false,"cuts":0},"reading":{"cuts":[],"suspects":[],"judge":{"spent":"0.02","requests":1,"cached":0,"warnings":[],"complete":true,"frames":[0,1,2,3,4,5,6,7,8,9,10,11],"votes":[{"looks_real":{"passed":true,"reason":"scripted yes","time":0.0},"physics_accurate":{"passed":true,"reason":"scripted yes","time":0.0},"motion_natural":{"passed":true,"reason":"scripted yes","time":0.0},"prompt_followed":{"passed":true,"reason":"scripted yes","time":0.0}}]}},"reason":"","puzzle_source":"item","versions":{"verifier":"6a5206e7627e","settings":"eaab747848e0","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0","judge":"openai/stand-in-judge","judge_mode":"fallback","judge_votes":"1","judge_fps":"8","rubric":"1","rubric_digest":"5fe840096be814e5"}}',1);
CREATE TABLE judges (
    id INTEGER PRIMARY KEY,
    model TEXT NOT NULL,
    alone INTEGER NOT NULL,
    identity TEXT NOT NULL UNIQUE
);
INSERT INTO "judges" VALUES(1,'openai/stand-in-judge',0,'openai/stand-in-judge votes=1 fps=auto rubrics=492207be336e0eab,5fe840096be814e5');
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
INSERT INTO "results" VALUES(1,'physics-concepts-76ea3fce7689','e60e18233da6e90721e2ed115cae12eb3df9e6d557884e8e30ab13b7a1544f58','undecided','only a judge can decide this; a judge can decide what is undecided: give --judge MODEL --budget USD','{"schema_version":1,"task":"physics-concepts","outcome":"undecided","score":null,"frames_checked":12,"gates":[{"name":"physics_accurate","kind":"process","passed":null,"method":"judge","frame":null,"reason":"only a judge can decide this","place":null},{"name":"motion_natural","kind":"process","passed":null,"method":"judge","frame":null,"reason":"only a judge can decide this","place":null},{"name":"looks_real","kind":"integrity","passed":null,"method":"judge","frame":null,"reason":"only a judge can decide this","place":null},{"name":"prompt_followed","kind":"outcome","passed":null,"method":"judge","frame":null,"reason":"only a judge can decide this","place":null}],"metrics":{"frozen":false,"cuts":0},"reading":{"cuts":[],"suspects":[],"hint":"a judge can decide what is undecided: give --judge MODEL --budget USD"},"reason":"only a judge can decide this; a judge can decide what is undecided: give --judge MODEL --budget USD","puzzle_source":"item","versions":{"verifier":"6a5206e7627e","settings":"eaab747848e0","av":"18.1.1","cv2":"5.1.0","numpy":"2.4.6","PIL":"13.0.0"}}');
CREATE TABLE samples (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL REFERENCES items,
    sample TEXT,
    output TEXT,
    result INTEGER REFERENCES results
);
INSERT INTO "samples" VALUES(0,'physics-concepts-76ea3fce7689','0','physics-concepts-76ea3fce7689.mp4',1);
CREATE TABLE sets (
    contender INTEGER NOT NULL,
    item TEXT NOT NULL,
    task TEXT NOT NULL,
    digest TEXT,
    source TEXT,
    PRIMARY KEY (contender, item)
) WITHOUT ROWID;
INSERT INTO "sets" VALUES(0,'physics-concepts-76ea3fce7689','physics-concepts','c91b08526c58933280c62e358c631d12',NULL);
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
