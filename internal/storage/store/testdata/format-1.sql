BEGIN TRANSACTION;
CREATE TABLE events (
	game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	seq  INTEGER NOT NULL,
	body TEXT NOT NULL,
	PRIMARY KEY (game, seq)
) WITHOUT ROWID;
INSERT INTO "events" VALUES(1,0,'{"kind":"rack","player":1,"rack":"[CH]AÑ?EEO","used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,1,'{"kind":"play","player":1,"tiles":{"I10":"O","I9":"CH"},"rack":"A[CH]EEÑO?","allowed":["OCHO"],"added":true,"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,2,'{"kind":"challenge","points":10,"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,3,'{"kind":"exchange","returned":"[LL]C","count":2,"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,4,'{"kind":"play","player":1,"tiles":{"J8":"rr"},"rack":"AEEÑ?","used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,5,'{"kind":"challenge","invalid":true,"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,6,'{"kind":"keep","tiles":{"H8":""},"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,7,'{"kind":"options","options":{"no_hints":true,"hint_limit":2},"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,8,'{"kind":"insert","turn":1,"with":{"kind":"adjustment","points":-3,"reason":"a slip"},"used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,9,'{"kind":"pass","used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,10,'{"kind":"undo","used_ns":[1560000000000,1000000000]}');
INSERT INTO "events" VALUES(1,11,'{"kind":"resign","player":1,"used_ns":[1560000000000,1000000000]}');
CREATE TABLE games (
	number   INTEGER PRIMARY KEY AUTOINCREMENT, -- orders games, as a Pi's clock cannot
	id       TEXT NOT NULL UNIQUE,
	started  INTEGER NOT NULL,
	setup    TEXT NOT NULL,
	language TEXT NOT NULL,
	rules    TEXT NOT NULL,
	friendly INTEGER NOT NULL,
	finished INTEGER NOT NULL
);
INSERT INTO "games" VALUES(1,'womu2njjxy',1798174406,'{"players":[{"name":"Inés","options":{"hint_level":"everyday","handicap":20}},{"name":"Bo"}],"rules":{"name":"international","challenge":"points","challenge_points":5,"per_word":true,"exchange_minimum":1,"scoreless_rounds":3,"double_leftover":true,"clock_ns":1500000000000,"overtime_points":10,"overtime_limit_ns":600000000000,"tournament":true},"language":"spanish","tiles":"A 12 1\nB 2 3\nC 4 3\nCH 1 5\nD 5 2\nE 12 1\nF 1 4\nG 2 2\nH 2 4\nI 6 1\nJ 1 8\nL 4 1\nLL 1 8\nM 2 3\nN 5 1\nÑ 1 8\nO 9 1\nP 2 3\nQ 1 5\nR 5 1\nRR 1 8\nS 6 1\nT 4 1\nU 5 1\nV 1 4\nX 1 8\nY 1 4\nZ 1 10\n? 2 0\nstrict\n","layout":"3..d...3...d..3\n.2...t...t...2.\n..2...d.d...2..\nd..2...d...2..d\n....2.....2....\n.t...t...t...t.\n..d...d.d...d..\n3..d...s...d..3\n..d...d.d...d..\n.t...t...t...t.\n....2.....2....\nd..2...d...2..d\n..2...d.d...2..\n.2...t...t...2.\n3..d...3...d..3\n","word_list":"club.txt","no_racks":true,"from":{"board":{"H8":"Y","I8":"o"},"scores":[8,0],"racks":["","Ñ"],"turn":1,"scoreless":0}}','spanish','international',0,1);
CREATE TABLE own_words (
	language TEXT NOT NULL,
	word     TEXT NOT NULL,
	PRIMARY KEY (language, word)
) WITHOUT ROWID;
INSERT INTO "own_words" VALUES('spanish','OCHO');
CREATE TABLE players (
	game   INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	seat   INTEGER NOT NULL,
	name   TEXT NOT NULL,
	folded TEXT NOT NULL, -- the name in lower case
	score  INTEGER NOT NULL,
	won    INTEGER NOT NULL, -- alone or in a tie
	PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "players" VALUES(1,0,'Inés','inés',15,1);
INSERT INTO "players" VALUES(1,1,'Bo','bo',21,0);
CREATE TABLE plays ( -- those that stand
	game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
	turn  INTEGER NOT NULL,
	seat  INTEGER NOT NULL,
	word  TEXT NOT NULL, -- the main one
	words TEXT NOT NULL, -- all of them, each with a space before and after
	tiles INTEGER NOT NULL,
	score INTEGER NOT NULL,
	PRIMARY KEY (game, turn)
) WITHOUT ROWID;
INSERT INTO "plays" VALUES(1,2,1,'OCHO',' OCHO ',2,11);
CREATE TABLE tabletop (
	only     INTEGER PRIMARY KEY CHECK (only = 1),
	game     TEXT NOT NULL,
	revision INTEGER NOT NULL,
	receipts TEXT NOT NULL
);
INSERT INTO "tabletop" VALUES(1,'womu2njjxy',13,'null');
CREATE INDEX players_by_name ON players (folded);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
PRAGMA user_version = 1;
PRAGMA application_id = 1399026274;
