-- A run of `framegate bench` on the items beside it, as version 4 of the database stored it.
PRAGMA application_id = 1718051188;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE account (run TEXT NOT NULL, budget TEXT NOT NULL, charged TEXT NOT NULL);
INSERT INTO "account" VALUES('b70f926c94e7baaa','8.00','8.00');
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
INSERT INTO "charges" VALUES(1,'generation','2026-12-31T11:29:53+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(2,'generation','2026-12-31T11:29:53+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(3,'generation','2026-12-31T11:29:54+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(4,'generation','2026-12-31T11:29:54+00:00','1.00','1.00',0);
INSERT INTO "charges" VALUES(5,'generation','2026-12-31T11:29:54+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(6,'generation','2026-12-31T11:29:54+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(7,'generation','2026-12-31T11:29:54+00:00','1.00','1.00',1);
INSERT INTO "charges" VALUES(8,'generation','2026-12-31T11:29:54+00:00','1.00','1.00',1);
CREATE TABLE contenders (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    modality TEXT NOT NULL,
    settings TEXT NOT NULL,
    folder TEXT NOT NULL UNIQUE,
    UNIQUE (name, modality, settings)
);
INSERT INTO "contenders" VALUES(1,'openai/vlm','text','{"max_completion_tokens": 16384, "seed": 0, "template": "{prompt}"}','openai-vlm');
INSERT INTO "contenders" VALUES(2,'openai/vlm [cot]','text','{"max_completion_tokens": 16384, "reasoning": "cot", "seed": 0, "template": "{prompt}"}','openai-vlm-cot');
INSERT INTO "contenders" VALUES(3,'openai/vlm [blind]','text','{"evidence": "blind", "max_completion_tokens": 16384, "seed": 0, "template": "{prompt}"}','openai-vlm-blind');
INSERT INTO "contenders" VALUES(4,'openai/vlm [blind, cot]','text','{"evidence": "blind", "max_completion_tokens": 16384, "reasoning": "cot", "seed": 0, "template": "{prompt}"}','openai-vlm-blind-cot');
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
INSERT INTO "jobs" VALUES(1,1,'spatial-predict-views',0,'a152f5d0ecc59b191c543751','091dfef22e64ca28c524da36','42d9031784ddbefd57a99f89','inputs/2a6a900157c892db6d9a805e.json',114034300,'outputs/openai-vlm/spatial-predict-views_0',0,'delivered',NULL,'','{"prompt_tokens": 10228, "completion_tokens": 16384}','outputs/openai-vlm/spatial-predict-views_0.txt',1,'7c292bb053a00602b962a5b6 9 1798716593404310521');
INSERT INTO "jobs" VALUES(2,2,'spatial-predict-views',0,'e048f7177bafafe7fd1e86a4','091dfef22e64ca28c524da36','42d9031784ddbefd57a99f89','inputs/2a6a900157c892db6d9a805e.json',114034300,'outputs/openai-vlm-cot/spatial-predict-views_0',0,'delivered',NULL,'','{"prompt_tokens": 10246, "completion_tokens": 16384}','outputs/openai-vlm-cot/spatial-predict-views_0.txt',1,'7c292bb053a00602b962a5b6 9 1798716594149715845');
INSERT INTO "jobs" VALUES(3,3,'spatial-predict-views',0,'383ac562e65cf79240547035','b8e1dda3ac0aa3820ad2990b','b8e1dda3ac0aa3820ad2990b','inputs/5feb596270186253f9f617f0.json',114034300,'outputs/openai-vlm-blind/spatial-predict-views_0',0,'delivered',NULL,'','{"prompt_tokens": 154, "completion_tokens": 16384}','outputs/openai-vlm-blind/spatial-predict-views_0.txt',1,'7c292bb053a00602b962a5b6 9 1798716594269037218');
INSERT INTO "jobs" VALUES(4,4,'spatial-predict-views',0,'fd31eafa53cf0ad087845ffb','b8e1dda3ac0aa3820ad2990b','b8e1dda3ac0aa3820ad2990b','inputs/5feb596270186253f9f617f0.json',114034300,'outputs/openai-vlm-blind-cot/spatial-predict-views_0',0,'unknown',NULL,'charged, and its fate is unknown: the reply was lost: Server disconnected without sending a response.',NULL,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(5,1,'spatial-multihop-walk',0,'cdd7cd4cd1b283f3d077645d','800261487622cab44ac28e19','800261487622cab44ac28e19','inputs/f235fc47fe701b548fd17448.json',1884921837,'outputs/openai-vlm/spatial-multihop-walk_0',0,'delivered',NULL,'','{"prompt_tokens": 6853, "completion_tokens": 16384}','outputs/openai-vlm/spatial-multihop-walk_0.txt',2,'ee33adf59c99ae3e05e391f8 9 1798716594613260402');
INSERT INTO "jobs" VALUES(6,2,'spatial-multihop-walk',0,'726fe7b4232b6a4850b5b6bf','800261487622cab44ac28e19','800261487622cab44ac28e19','inputs/f235fc47fe701b548fd17448.json',1884921837,'outputs/openai-vlm-cot/spatial-multihop-walk_0',0,'delivered',NULL,'','{"prompt_tokens": 6871, "completion_tokens": 16384}','outputs/openai-vlm-cot/spatial-multihop-walk_0.txt',2,'ee33adf59c99ae3e05e391f8 9 1798716594709269342');
INSERT INTO "jobs" VALUES(7,3,'spatial-multihop-walk',0,'383ac562e65cf79240547035','b8e1dda3ac0aa3820ad2990b','b8e1dda3ac0aa3820ad2990b','inputs/5feb596270186253f9f617f0.json',1884921837,'outputs/openai-vlm-blind/spatial-multihop-walk_0',0,'delivered',NULL,'','{"prompt_tokens": 154, "completion_tokens": 16384}','outputs/openai-vlm-blind/spatial-multihop-walk_0.txt',2,'ee33adf59c99ae3e05e391f8 9 1798716594769767283');
INSERT INTO "jobs" VALUES(8,4,'spatial-multihop-walk',0,'fd31eafa53cf0ad087845ffb','b8e1dda3ac0aa3820ad2990b','b8e1dda3ac0aa3820ad2990b','inputs/5feb596270186253f9f617f0.json',1884921837,'outputs/openai-vlm-blind-cot/spatial-multihop-walk_0',0,'delivered',NULL,'','{"prompt_tokens": 172, "completion_tokens": 16384}','outputs/openai-vlm-blind-cot/spatial-multihop-walk_0.txt',2,'ee33adf59c99ae3e05e391f8 9 1798716594831193436');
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
INSERT INTO "planned" VALUES(1,'spatial-multihop-walk',1);
INSERT INTO "planned" VALUES(1,'spatial-predict-views',1);
INSERT INTO "planned" VALUES(2,'spatial-multihop-walk',1);
INSERT INTO "planned" VALUES(2,'spatial-predict-views',1);
INSERT INTO "planned" VALUES(3,'spatial-multihop-walk',1);
INSERT INTO "planned" VALUES(3,'spatial-predict-views',1);
INSERT INTO "planned" VALUES(4,'spatial-multihop-walk',1);
INSERT INTO "planned" VALUES(4,'spatial-predict-views',1);
CREATE TABLE prompts (digest TEXT PRIMARY KEY, text TEXT NOT NULL);
INSERT INTO "prompts" VALUES('a152f5d0ecc59b191c543751','You are given, in this order: View A, Bridge 1, View B. The bridge views were taken on the way from View A to View B.

Where is the red table?
A. left
B. ahead

Reply with one line: "Answer:" and then the option''s letter.');
INSERT INTO "prompts" VALUES('e048f7177bafafe7fd1e86a4','You are given, in this order: View A, Bridge 1, View B. The bridge views were taken on the way from View A to View B.

Where is the red table?
A. left
B. ahead

Think step by step. End with one line: "Answer:" and then the option''s letter.');
INSERT INTO "prompts" VALUES('383ac562e65cf79240547035','No picture or clip is given. Give your best guess.

Where is the red table?
A. left
B. ahead

Reply with one line: "Answer:" and then the option''s letter.');
INSERT INTO "prompts" VALUES('fd31eafa53cf0ad087845ffb','No picture or clip is given. Give your best guess.

Where is the red table?
A. left
B. ahead

Think step by step. End with one line: "Answer:" and then the option''s letter.');
INSERT INTO "prompts" VALUES('cdd7cd4cd1b283f3d077645d','You are given, in this order: Walk.

Where is the red table?
A. left
B. ahead

Reply with one line: "Answer:" and then the option''s letter.');
INSERT INTO "prompts" VALUES('726fe7b4232b6a4850b5b6bf','You are given, in this order: Walk.

Where is the red table?
A. left
B. ahead

Think step by step. End with one line: "Answer:" and then the option''s letter.');
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    item TEXT NOT NULL,
    fingerprint TEXT UNIQUE,
    status TEXT NOT NULL,
    reason TEXT NOT NULL,
    verdict TEXT
);
INSERT INTO "results" VALUES(1,'spatial-predict-views','20fd2e1161e800f7677e5a0b29e61b8fbd6c7ed5e8f7facee1ee4ab01b985d96','pass','','{"schema_version":1,"task":"spatial-predict","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"answered":true,"chance":0.5},"reading":{"answer":"B"},"reason":"","puzzle_source":"item","versions":{"verifier":"0de5f9409fa9","settings":"c9aa75426924","numpy":"2.4.6"}}');
INSERT INTO "results" VALUES(2,'spatial-multihop-walk','ee9f9009813a25c9f696ffd7e8e34a63db835c15683b90f90ddbd3f9ab678c14','pass','','{"schema_version":1,"task":"spatial-multihop","outcome":"pass","score":1.0,"frames_checked":0,"gates":[{"name":"answer_correct","kind":"outcome","passed":true,"method":"text","frame":null,"reason":"","place":null}],"metrics":{"answered":true,"chance":0.5},"reading":{"answer":"B"},"reason":"","puzzle_source":"item","versions":{"verifier":"0de5f9409fa9","settings":"c9aa75426924","numpy":"2.4.6"}}');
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
