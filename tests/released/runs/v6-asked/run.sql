PRAGMA journal_mode = wal;
PRAGMA application_id = 1718051188;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
INSERT INTO "account" VALUES('760b94d3466d4a7e','10.00','2.00');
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
INSERT INTO "charges" VALUES(1,'generation','2026-12-31T15:53:06+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(2,'generation','2026-12-31T15:53:06+00:00','1.00','1.00',1);
CREATE TABLE contenders (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    modality TEXT NOT NULL,
    settings TEXT NOT NULL,
    folder TEXT NOT NULL UNIQUE,
    UNIQUE (name, modality, settings)
);
INSERT INTO "contenders" VALUES(1,'openai/vlm [scene-graph]','text','{"detector": "filmed_questions:Posts", "embedder": "filmed_questions:Colours", "max_completion_tokens": 16384, "reasoning": "scene-graph", "seed": 0, "template": "{prompt}"}','openai-vlm-scene-graph');
CREATE TABLE factors (
    item TEXT NOT NULL, name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (item, name)
) WITHOUT ROWID;
INSERT INTO "factors" VALUES('spatial-multihop-walk','question','{"kind":"choice","chance":0.5,"labels":"geometry","text":null,"key":null}');
INSERT INTO "factors" VALUES('spatial-multihop-walk','type','direction_agent');
INSERT INTO "factors" VALUES('spatial-predict-views','question','{"kind":"choice","chance":0.5,"labels":"geometry","text":null,"key":null}');
INSERT INTO "factors" VALUES('spatial-predict-views','type','direction_agent');
CREATE TABLE graders (
    judge INTEGER PRIMARY KEY REFERENCES judges, standing TEXT NOT NULL
);
CREATE TABLE identities (clips TEXT PRIMARY KEY, found TEXT NOT NULL);
CREATE TABLE items (id TEXT PRIMARY KEY, task TEXT NOT NULL, level TEXT NOT NULL);
INSERT INTO "items" VALUES('spatial-multihop-walk','spatial-multihop','easy');
INSERT INTO "items" VALUES('spatial-predict-views','spatial-predict','L1');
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
INSERT INTO "jobs" VALUES(1,1,'spatial-predict-views',0,'7eee5bfd68773b4b7c814fc0','091dfef22e64ca28c524da36','42d9031784ddbefd57a99f89','inputs/2a6a900157c892db6d9a805e.json',114034300,'outputs/openai-vlm-scene-graph/spatial-predict-views_0',0,'delivered',NULL,'','{"prompt_tokens": 10568, "completion_tokens": 16384}','outputs/openai-vlm-scene-graph/spatial-predict-views_0.txt',1,'6caf772a03d38e49782ce5fe 9 1798732386625284761');
INSERT INTO "jobs" VALUES(2,1,'spatial-multihop-walk',0,'b467d078d0472ea96261a887','800261487622cab44ac28e19','800261487622cab44ac28e19','inputs/f235fc47fe701b548fd17448.json',1884921837,'outputs/openai-vlm-scene-graph/spatial-multihop-walk_0',0,'delivered',NULL,'','{"prompt_tokens": 7193, "completion_tokens": 16384}','outputs/openai-vlm-scene-graph/spatial-multihop-walk_0.txt',2,'2bb6d4db38345f2d5777157a 9 1798732386777097831');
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
INSERT INTO "planned" VALUES(1,'spatial-multihop-walk',1);
INSERT INTO "planned" VALUES(1,'spatial-predict-views',1);
CREATE TABLE prompts (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "prompts" VALUES('7eee5bfd68773b4b7c814fc0','You are given, in this order: View A, Bridge 1, View B. The bridge views were taken on the way from View A to View B.

Where is the red table?
A. left
B. ahead

Work through the views one at a time. For each, note who and what it shows, how they look, where they are, and what they do at which times. Then cross-reference the views: decide which people and things are the same by their looks, places and movements, and line up what happens at the same moments. Answer from what the views show together. End with one line: "Answer:" and then the option''s letter.');
INSERT INTO "prompts" VALUES('b467d078d0472ea96261a887','You are given, in this order: Walk.

Where is the red table?
A. left
B. ahead

Work through the views one at a time. For each, note who and what it shows, how they look, where they are, and what they do at which times. Then cross-reference the views: decide which people and things are the same by their looks, places and movements, and line up what happens at the same moments. Answer from what the views show together. End with one line: "Answer:" and then the option''s letter.');
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    fingerprint TEXT UNIQUE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT
);
INSERT INTO "results" VALUES(1,'spatial-predict-views','70ca23618e0f98d8d8493edf04c8be5ae693f26e8d6147fd075af4ed3a03b2e3','pass','','{"schema_version":1,"task":"spatial-predict","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"answered":true,"chance":0.5},"reading":{"answer":"B"},"reason":"","puzzle_source":"item","versions":{"verifier":"96c8371fd774","settings":"c9aa75426924","numpy":"2.4.6"}}');
INSERT INTO "results" VALUES(2,'spatial-multihop-walk','a950db85212c39358901ce3cc9bccd848ec6ec1c0b8e3391c057586631f57f9c','pass','','{"schema_version":1,"task":"spatial-multihop","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"answered":true,"chance":0.5},"reading":{"answer":"B"},"reason":"","puzzle_source":"item","versions":{"verifier":"96c8371fd774","settings":"c9aa75426924","numpy":"2.4.6"}}');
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
INSERT INTO "sets" VALUES(1,'spatial-multihop-walk','spatial-multihop','0978d48e5e50cd9910cd91fb065567fb',NULL);
INSERT INTO "sets" VALUES(1,'spatial-predict-views','spatial-predict','fa83eb77774636baf3939988335c8268',NULL);
CREATE TABLE steps (
    job INTEGER PRIMARY KEY REFERENCES jobs,
    prompt TEXT NOT NULL REFERENCES prompts,
    is_last INTEGER NOT NULL,
    trace TEXT NOT NULL
);
INSERT INTO "steps" VALUES(1,'7eee5bfd68773b4b7c814fc0',1,'{"step":"guided","anchor":null,"people":null,"coverage":null,"targets":null,"similarity":null,"graph":null,"fallback":"fewer than two clips","fault":null}');
INSERT INTO "steps" VALUES(2,'b467d078d0472ea96261a887',1,'{"step":"guided","anchor":null,"people":null,"coverage":null,"targets":null,"similarity":null,"graph":null,"fallback":"fewer than two clips","fault":null}');
CREATE INDEX results_by_item ON results (item);
CREATE INDEX jobs_by_sample ON jobs (contender, item, sample);
CREATE VIEW present_jobs AS SELECT * FROM jobs WHERE id = (
    SELECT max(id) FROM jobs AS rival WHERE NOT outdated
    AND (contender, item, sample) = (jobs.contender, jobs.item, jobs.sample)
);
CREATE INDEX origins_by_model ON origins (model);
COMMIT;
