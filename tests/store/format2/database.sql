PRAGMA application_id = 1735619190;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE accounts (
        player INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        name_key TEXT NOT NULL UNIQUE,
        record BLOB NOT NULL
    );
INSERT INTO "accounts" VALUES(1,'ann','ann',CAST('{"player":[1,"ann",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$gL+WOMAZhMi50vPG+Z4OcQ$THT4H8zL1CKtzh5z/YaD3yNMYen3a6br/YSxOrq6Vac","tokens":[{"id":1,"hash":"573d25c0996e57cace3599c3d5e29a8a6de7e9bd7aeb3165dd341aab619fe085","label":"","issued":1799413811},{"id":2,"hash":"7f08755b7431ebff752d5a1cf74ad17e6e010a7dacaa025de6d7cf7a45a649f1","label":"A browser","issued":1799413811}],"tokens_issued":2,"ignored":[[7,"drawer1",true,null]]}' AS BLOB));
INSERT INTO "accounts" VALUES(2,'bob','bob',CAST('{"player":[2,"bob",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$fXDI5k57xtU6lwR3QKZMLg$kZxPiphHf0ZGxSaiBlISm6LGXyDs0HPfmx9FbKk99m0","tokens":[{"id":1,"hash":"abeee27e007d5cef8c661b867ccf675dd26a624f6722ef4cea8c340589392202","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(3,'cy','cy',CAST('{"player":[3,"cy",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$GyQ5qgkMjuhFMOCUoxK7Nw$SmdSOnvva5nps8PhR2Pr+lsuLY3II8S0sAJVxNo4tG0","tokens":[{"id":1,"hash":"19a01e487ec9b12c0fc68c85c3ab05ad41807757ee47d61331bb7430674cf106","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(4,'dee','dee',CAST('{"player":[4,"dee",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$77pfoKPoZclBsOuVLcAPhw$WSK+4Ikb4CyTJhKJDt8euedI9wkVkvxQgHYMNEnXNHA","tokens":[{"id":1,"hash":"4c7b80caa978d77cf5de9d3d4e6099bc8d5e2a43e8a6c271e02efda84026ee1a","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(5,'veteran','veteran',CAST('{"player":[5,"veteran",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$eZMZCXDtMjtA4w64EWu9jQ$X1/gQXQrYhB+YKQKYoHFZh9rtQ4SlPfE2VQA6393Fk8","tokens":[{"id":1,"hash":"55c519af32be8fd28395973931190311c4777e2e18c452b9855c222add43cae1","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(6,'unbeaten','unbeaten',CAST('{"player":[6,"unbeaten",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$0En2v0ral0gKBEa4O1F8qQ$L9d15yZnQK5oaJBIoC8z3uojnGHb3CwfS5GA/xTO9dA","tokens":[{"id":1,"hash":"ad13665b8a77d6baa0b8f63347fb39c0afb9f5d3546694b539d5d5943f29b24e","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(7,'drawer1','drawer1',CAST('{"player":[7,"drawer1",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$g0O2E9qw5cBmO0oQOy5yLA$CFlgLDlcso+IVhl3PbJCNu84i3oz/MqL7c+cIjdDg0c","tokens":[{"id":1,"hash":"8dac3f40414c3d9e729986db3eedc43806f819186556a30fc18254c93048006a","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(8,'drawer2','drawer2',CAST('{"player":[8,"drawer2",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$HPTk9Dj1jxjSA1KXMlVMJg$XY4tf0uvHM9gU+cdetoZOB1Qxe+Beh2puG/CTCjE6kk","tokens":[{"id":1,"hash":"877daad944dae8c29b0d64c8dcf09c9e4a21a6e3358828ca9629a6cd64afed9c","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(9,'moderator','moderator',CAST('{"player":[9,"moderator",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$aTq3fpTvdWo2mtq+DfmnDA$S9dRw5yS2exEUvdsD3frxEqd6dtb0/0VpGunXjFhGOg","tokens":[{"id":1,"hash":"35f7a9901f51b4d09eaae661da47e68617605f057c0b438329b808f128779e3b","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(10,'gm','gm',CAST('{"player":[10,"gm",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$frmGHk6c3HaVnapojF/Nyw$DaWycmVQUfRKZlT9iH6oYwhwCoKBo/JdG6l1G3pvtYA","tokens":[{"id":1,"hash":"d9d6d705d788b732caf8cf500d635f4ad04fefa871db29b3e9d16fd59d606a17","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(11,'oscar','oscar',CAST('{"player":[11,"oscar",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$30NqeX+hzQAV0U1zaDct0g$9dkRUaYewrkPpfzw7MFVnTBiMLwakIyCT1prfM7ZMaU","tokens":[{"id":1,"hash":"fa45eb7619bd881510b89777912347e57c66342fc536fb53a21a1f532a9020f5","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(12,'оscar','оscar',CAST('{"player":[12,"оscar",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$tgUlbTwuqssRE0pPRK5aRA$IWV+bfHg7rcHSkFvtgpPo9SI38WzmGr1yppc1A416eM","tokens":[{"id":1,"hash":"5acd83aacc5005d9ad768b8021a7f4cd42b16cbb6bd371df8dc5f082039025c1","label":"","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(13,'student1','student1',CAST('{"player":[13,"student1",true,null],"password_hash":"","tokens":[{"id":1,"hash":"8bc67f4ab4fd1ed966febd236a045636879a2a1272483b30ec76cdbbe2d7ccd7","label":"From the operator","issued":1799413811}],"tokens_issued":1}' AS BLOB));
INSERT INTO "accounts" VALUES(18,'crawler','crawler',CAST('{"player":[18,"crawler",true,null],"password_hash":"$argon2id$v=19$m=19456,t=2,p=1$Xyvy9umaHjkb67W3Bmhb8Q$+6FokL8UrX9bLyfv2paBAcHO1f3w1MbJlSnqV+HcOSI","tokens":[{"id":1,"hash":"0f56f969318246c6edfd884f0d307e5c81c12c52a9c12a1d3e1f548ccf427dc2","label":"","issued":1799413811}],"tokens_issued":1,"cookies":{"10207ee386b1d91308e249bea257a9459be04628ab6cf8c0ee7548ad1d622d87":1800018611}}' AS BLOB));
CREATE TABLE competitions (id INTEGER PRIMARY KEY, is_running INTEGER, record BLOB NOT NULL);
INSERT INTO "competitions" VALUES(1,0,CAST('{"name":"Tic-tac-toe round robin","settings":{"game":"tic-tac-toe","options":{},"invite":"711403f4114421bf","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0}},"players":[[1,"ann",true,null],[2,"bob",true,null]],"cycles":1,"wait_seconds":600.0,"started":1799413812.3371515,"status":"over","played":2,"standings":[{"player":"ann","won":1,"drawn":0,"lost":1,"forfeited":0},{"player":"bob","won":1,"drawn":0,"lost":1,"forfeited":0}]}' AS BLOB));
INSERT INTO "competitions" VALUES(2,1,CAST('{"name":"Tic-tac-toe round robin","settings":{"game":"tic-tac-toe","options":{},"invite":"62967719eae6768d","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0}},"players":[[3,"cy",true,null],[4,"dee",true,null],[13,"student1",true,null]],"cycles":1,"wait_seconds":600.0,"started":1799413812.3530786}' AS BLOB));
CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "counters" VALUES('competition',2);
INSERT INTO "counters" VALUES('key',1);
INSERT INTO "counters" VALUES('match',65);
INSERT INTO "counters" VALUES('player',20);
INSERT INTO "counters" VALUES('report',1);
CREATE TABLE finished (
        match INTEGER PRIMARY KEY,
        ended INTEGER,  -- seconds since 1970; NULL if it is never to be deleted for its age
        record BLOB NOT NULL
    );
INSERT INTO "finished" VALUES(1,1799413811,CAST('{"settings":{"game":"connect4","options":{},"invite":"60981f4d183789a5","rated":true},"players":[[5,"veteran",true,null],[1,"ann",true,null]],"seed":"mjw1vRBj19H9yR7nVtaupDGVTeErGroSkWSkDeqa29E=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413811.9693935,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(2,1799413811,CAST('{"settings":{"game":"connect4","options":{},"invite":"15871ebef47bcfb9","rated":true},"players":[[2,"bob",true,null],[5,"veteran",true,null]],"seed":"KWbuKO7V1TraHAwoSKCgR/3dpsJJVQT1oWMsX33DesI=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413811.979564,"host":2}' AS BLOB));
INSERT INTO "finished" VALUES(3,1799413811,CAST('{"settings":{"game":"connect4","options":{},"invite":"0c22ba84bc7e7f57","rated":true},"players":[[5,"veteran",true,null],[3,"cy",true,null]],"seed":"a3KUFMwzt1rOBQOQL67DTKz37iuSsxiFuv3TFAi/q5Y=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413811.9871824,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(4,1799413811,CAST('{"settings":{"game":"connect4","options":{},"invite":"e1bb4cd9a91946b0","rated":true},"players":[[4,"dee",true,null],[5,"veteran",true,null]],"seed":"fbPiEQcbB0wWJNNfWMZsxyJ7FFBFB8gkZkwD6iAm1tM=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413811.994875,"host":4}' AS BLOB));
INSERT INTO "finished" VALUES(5,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"5bda706609d9b43d","rated":true},"players":[[5,"veteran",true,null],[1,"ann",true,null]],"seed":"9CGRJUL1HFC4oTNA4drkci3CEUp5nZVrJGRcjP4iL7k=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.002028,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(6,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"416217c5283daf31","rated":true},"players":[[2,"bob",true,null],[5,"veteran",true,null]],"seed":"WBuKOSVBri/tRIDHaMa+15/Zvq/anOYS3EeN9Bq8mvA=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.0093355,"host":2}' AS BLOB));
INSERT INTO "finished" VALUES(7,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"25fd46f309c500c4","rated":true},"players":[[5,"veteran",true,null],[3,"cy",true,null]],"seed":"tAM05q05zRLFZFTBur5xlJbAsWmeYIzFQ6/cps6L4Rk=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.0164993,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(8,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"f4db17ffaef24c3e","rated":true},"players":[[4,"dee",true,null],[5,"veteran",true,null]],"seed":"r4+Hsz4nm4IvUOE+wwTalZgazOJw86DFc3gIoTDT6zI=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413812.0241961,"host":4}' AS BLOB));
INSERT INTO "finished" VALUES(9,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"f252d113c16f14dc","rated":true},"players":[[5,"veteran",true,null],[1,"ann",true,null]],"seed":"YWqOq+h8OfrzoLPLiRO5N5yL5SleQaR1VkFcCVLfDIQ=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413812.031972,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(10,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"529dbad2e094869e","rated":true},"players":[[2,"bob",true,null],[5,"veteran",true,null]],"seed":"befkWus707ZenzAqNVkL+ONohILe0a1zzqeUfjWH51A=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413812.0395737,"host":2}' AS BLOB));
INSERT INTO "finished" VALUES(11,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"d269df9e14d73bb8","rated":true},"players":[[5,"veteran",true,null],[3,"cy",true,null]],"seed":"L8XfSovCKKxmeGiISvwuFdILZGMU9nwXgxY2rjj9gNY=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.0466633,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(12,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"7d597ff40eac1828","rated":true},"players":[[4,"dee",true,null],[5,"veteran",true,null]],"seed":"bpkkyTwnBSNRbQMOb0mapiQUpBf4HzIsOcPqgE12k/w=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.0537229,"host":4}' AS BLOB));
INSERT INTO "finished" VALUES(13,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"384cb074f341f2af","rated":true},"players":[[5,"veteran",true,null],[1,"ann",true,null]],"seed":"8quaGhTsM9VfKIax4C0yul2pR4WjrHuIRjRSd98JpGM=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.0612347,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(14,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"9467080b897f9cbe","rated":true},"players":[[2,"bob",true,null],[5,"veteran",true,null]],"seed":"y0LEndKVYINdnTCW/BoHoyFB3OKKaneWbktS/KnOb8A=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413812.0790005,"host":2}' AS BLOB));
INSERT INTO "finished" VALUES(15,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"6c376497d321e1d1","rated":true},"players":[[5,"veteran",true,null],[3,"cy",true,null]],"seed":"VbO5vfciSic4pp2y++WH1hR0KUxbcjscWCm52Gg/Fi4=","seq":10,"last_acted":{"0":8,"1":9},"ended":1799413812.0886188,"host":5}' AS BLOB));
INSERT INTO "finished" VALUES(16,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"5545b336c553784b","rated":true},"players":[[6,"unbeaten",true,null],[1,"ann",true,null]],"seed":"puSN4dEj32cz2V+wlS+f4oZh2N0JJzR0UFYntH5YHnM=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.0976233,"host":6}' AS BLOB));
INSERT INTO "finished" VALUES(17,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"b3ab435413e9daf6","rated":true},"players":[[6,"unbeaten",true,null],[2,"bob",true,null]],"seed":"gXFJBixwSWBz/EanPMm0C6imxD7hKAJkx6B5GkxBtdY=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.1061962,"host":6}' AS BLOB));
INSERT INTO "finished" VALUES(18,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"dfb3bf4ebb6009eb","rated":true},"players":[[6,"unbeaten",true,null],[3,"cy",true,null]],"seed":"UL+Y+YZTISxIeN5YSgw4S6BDH+tMsSt8lecuevv4WjU=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.1147768,"host":6}' AS BLOB));
INSERT INTO "finished" VALUES(19,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"bc0864a585e9c025","rated":true},"players":[[6,"unbeaten",true,null],[4,"dee",true,null]],"seed":"KlXmPFFr6r2vOh4Sm8QTYJclZZpEgeg5A6478tUXgYY=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.1233165,"host":6}' AS BLOB));
INSERT INTO "finished" VALUES(20,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"d557c5222c3f7f99","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"BnGrxJQ0fBgFOmf3WJjH5XtvSx3KUOJflrtVdUpSTJ8=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1292446,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(21,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"a78a509df70ccf3e","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"2EqhiTGyswZePNYkNoSBhZPc0yyYJZCeUscUFB2UkN4=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1386745,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(22,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"097acdb288a93720","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"FxqJQn3Xbl+uPGpegurMx06+9RzSkI3Xcc8MeTMWXhQ=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1448514,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(23,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"1e4dee08c5ba15f0","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"UvjwBR392rzhm5Hhp+yqAfu85iP8I//yYYhcn/cFtaY=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1506326,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(24,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"63e5951be79832e1","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"6SPJLWaMz1dOTVujUZO2w/Bt0zDT1pJXrnqQqHskUZA=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1564205,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(25,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"c3bc007ec0ba8ea1","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"dwPWvI39aDUmm48sQbAi4MMrJLZuJit7u46clQA9lII=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1621568,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(26,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"b250adbcb409f56f","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"pZNxH8evDYeLn/x7e8wIIEfx2z5oqhaWNuM1Zw8ZsJg=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1683128,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(27,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"0d11352c4a083dec","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"6n2Vby4oBm+uAQWhBO03ppvBDGr5G12BQOOcCHigmtI=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.181182,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(28,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"33347530db21ae75","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"Bs4YcQkcjLA4RZsHRLDuJD7KfjWgriD2SWrvAgVwPjw=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1873355,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(29,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"1fd82770cd573dbc","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"yCbXcbLE6gBqAfzeQjAV5P68RpVJLwUbqVCAj0UUsjM=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.1934075,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(30,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"4b0762708cab90ae","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"7gzSpY3aebFmJFD0D068aF8QscZ8WokrCU/fz4Wz6u0=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2029426,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(31,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"6e654ee90c899cde","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"N/cC9ZF+RGf6ycej/m8p7j4UyziVa0kW7K4J75als7U=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.212069,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(32,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"5f0a37e6c33d72a8","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"QYl1W8hMquqy3EcypVCPg+jbsxlSxZA1eJwvNcofIQ8=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2181127,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(33,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"246e86b033d0b77b","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"vtyelFOI0ZZ70+LDb1YFCQSt1CFzezY5kIZKt4VJU0I=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2242959,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(34,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"fd3117bb6303cae9","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"ew0JhIg/fAYiFjzym313bCltKXq7fcX/shnlYOvg6pQ=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.230636,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(35,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"9eeb1e48245d15b2","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"nDl0vkxbKPaUJc9xVHCq5tGixMuxHWt3auR1pELAnFA=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.236884,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(36,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"7f4d28caffb13049","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"yzwy12fEGEnGQudpTQEDQP5MiKIZeXVnFw5tl8RVaus=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2530696,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(37,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"435348d381935c2e","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"T548tDtXhg8RGkue+dl/Kf8aKevM3H36gLCVOh6+GRk=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2596657,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(38,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"20291489e22f065c","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"FJRXqkJYDVY//1dJ9Hi8IyGXD6fsYo0P+COi2YlRxmU=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2658603,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(39,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"ed0179d228b6b6ef","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"6BlAj3XCdaZCocV/XVfTU1RgpYkwmFo3FlhRq8wrmRg=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2716155,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(40,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"f8af7189049311ac","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"eH5AvOEBa0VspCtuEvyO9zKracBQAYxSJW666FMkNY8=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2798707,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(41,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"0d30f2a7c25ba1fd","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"fBKhNjw2NJGbnfw2qjJ/wR9OpKMXJN6GspUzIniKkAI=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2864218,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(42,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"3eec13e359bdd7b7","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"szpWYaZ0+Ztr2nA9pR/+WZ53xMfGOv4uJ5zSDXiZkeg=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2914824,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(43,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"31c9238186594874","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"KWImMhR73Wp8s5O9sW80w6Kr+JQqmR194mJjXkn9sBQ=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.2961712,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(44,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"63ef88d58a432318","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"S+g173WRgPUDhXEbAZDItTtF10tbR3XEzv1IBSGw3xk=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.3009498,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(45,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"a65ad5af6f753dd4","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"Blyl9uZXPeXBQ7eAgGtO/nLyzw5dROnNXGEbYe61A3g=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.305731,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(46,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"4e33821d1bfe5691","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"ucQ16vTNQ/0TlrEnD2h+8THlma/0aXTh3i66S1VQqm8=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.310568,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(47,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"6dfa38f7c9cf4319","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"gaNXV8eAa907b0jY3A0HAUYqJlnblgb1hlVaPdXonJg=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.3155968,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(48,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"e91f4cb5ea42eb32","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"g0mAPYte1HHHKaZdqtcpM3mWerZT5DogG7SfAVpf99Y=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.3204641,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(49,1799413812,CAST('{"settings":{"game":"connect4","options":{},"invite":"189d43553ba90c7f","rated":true},"players":[[7,"drawer1",true,null],[8,"drawer2",true,null]],"seed":"V5/SGU+GxkiJ50epNcRVCao7wFCrnBJ7vYjpoOjY9TU=","seq":5,"last_acted":{"0":4,"1":3},"ended":1799413812.3255105,"host":7}' AS BLOB));
INSERT INTO "finished" VALUES(50,1799413812,CAST('{"settings":{"game":"chess","options":{},"invite":"b248f168696d44ca","clock":{"seconds":600.0},"rated":true},"players":[[1,"ann",true,null],[2,"bob",true,null]],"seed":"MEdQQyW5wlf7Pyi5jd2UhYV5IwWroZfdiab9irPigkg=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.3359504,"host":1}' AS BLOB));
INSERT INTO "finished" VALUES(51,NULL,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"e309e8e9480ce0c7","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0},"arranged":true,"pairing":[1,1]},"players":[[2,"bob",true,null],[1,"ann",true,null]],"seed":"elbVkjIcn3IT9WVB/KhgyJV7dKpY1Caen8eA8bdt0ww=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.3448834}' AS BLOB));
INSERT INTO "finished" VALUES(52,NULL,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"9d924cebd23dd336","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0},"arranged":true,"pairing":[1,2]},"players":[[1,"ann",true,null],[2,"bob",true,null]],"seed":"27bWNsdfFbMaFc72qWU2H5FFT0z6jmC5BBCvbgCJGDg=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.3521245}' AS BLOB));
INSERT INTO "finished" VALUES(53,NULL,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"4f636eeab34cc4ea","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0},"arranged":true,"pairing":[2,1]},"players":[[4,"dee",true,null],[13,"student1",true,null]],"seed":"7dZ7NRbSzO7rwqTEsm2e0HYj9ITci6eG3FTZSGW1PTg=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.3604658}' AS BLOB));
INSERT INTO "finished" VALUES(54,NULL,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"7a9735fe45bdd5cb","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0},"arranged":true,"pairing":[2,2]},"players":[[13,"student1",true,null],[3,"cy",true,null]],"seed":"yObQGd7ES4H4DfAWkhvW/1gQWfk7gahqmqo5y8bTQkM=","seq":9,"last_acted":{"0":8,"1":7},"ended":1799413812.367751}' AS BLOB));
INSERT INTO "finished" VALUES(65,1799413813,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"dd288dde1d422674"},"players":[[16,"absent",false,null],[14,"guest",false,null]],"seed":"8tDMw9ucAP/7D0jcCKceYVvdVyEC5Xk3jnNAkh8Svps=","seq":5,"last_acted":{"0":2,"1":4},"ended":1799413813.866036,"host":16}' AS BLOB));
CREATE TABLE history (
        match INTEGER NOT NULL,
        first_seq INTEGER NOT NULL,
        entries BLOB NOT NULL,  -- one to a line
        UNIQUE (match, first_seq)
    );
INSERT INTO "history" VALUES(1,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.004,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(2,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.005,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.005,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.006,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":0,"seq":8,"turn":["veteran"]},null,0.006,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.007,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"bob":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.007,null]' AS BLOB));
INSERT INTO "history" VALUES(3,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":0,"seq":8,"turn":["cy"]},null,0.004,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":9,"turn":[]},null,0.004,["act",1,"move",{"move":4}]]
["game.over",{"winners":["cy"],"ranks":{"veteran":2,"cy":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(4,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["dee","veteran"],"turn":["dee"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"dee","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["dee"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["dee"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["dee"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":0,"seq":8,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.005,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"dee":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(5,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(6,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.004,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["bob"],"ranks":{"bob":1,"veteran":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(7,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"cy":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(8,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["dee","veteran"],"turn":["dee"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"dee","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["dee"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["dee"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["dee"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":0,"seq":8,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.004,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"dee":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(9,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":0,"seq":8,"turn":["ann"]},null,0.004,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":9,"turn":[]},null,0.005,["act",1,"move",{"move":4}]]
["game.over",{"winners":["ann"],"ranks":{"veteran":2,"ann":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(10,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":0,"seq":8,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.005,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"bob":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(11,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"cy":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(12,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["dee","veteran"],"turn":["dee"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"dee","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["dee"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["dee"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["dee"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"dee","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["dee"],"ranks":{"dee":1,"veteran":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(13,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "history" VALUES(14,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.012,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.013,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.013,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":0,"seq":8,"turn":["veteran"]},null,0.014,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.014,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"bob":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.014,null]' AS BLOB));
INSERT INTO "history" VALUES(15,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.005,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"veteran","move":0,"seq":8,"turn":["cy"]},null,0.006,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":9,"turn":[]},null,0.006,["act",1,"move",{"move":4}]]
["game.over",{"winners":["cy"],"ranks":{"veteran":2,"cy":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "history" VALUES(16,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","ann"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["unbeaten"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(17,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","bob"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["bob"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"bob","move":4,"seq":3,"turn":["unbeaten"]},null,0.002,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["bob"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"bob","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["bob"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"bob","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"bob":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(18,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","cy"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["unbeaten"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"cy":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(19,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","dee"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["dee"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"dee","move":4,"seq":3,"turn":["unbeaten"]},null,0.001,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["dee"]},null,0.002,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"dee","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["dee"]},null,0.003,["act",0,"move",{"move":3}]]
["game.action",{"type":"move","player":"dee","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]
["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"dee":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "history" VALUES(20,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(21,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(22,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(23,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(24,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(25,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(26,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(27,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(28,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(29,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(30,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.006,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "history" VALUES(31,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(32,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(33,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(34,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(35,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(36,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.003,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.003,null]' AS BLOB));
INSERT INTO "history" VALUES(37,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(38,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(39,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(40,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(41,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(42,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(43,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(44,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(45,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(46,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(47,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(48,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(49,1,CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]
["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]
["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]
["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "history" VALUES(50,1,CAST('["game.start",{"game":"chess","status":"playing","players":["ann","bob"],"turn":["ann"],"seq":1,"clocks":{"ann":600.0,"bob":600.0},"view":{"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","board":["rnbqkbnr","pppppppp","........","........","........","........","PPPPPPPP","RNBQKBNR"]},"legal":[]},{"0":{"legal":["g1h3","g1f3","b1c3","b1a3","h2h3","g2g3","f2f3","e2e3","d2d3","c2c3","b2b3","a2a3","h2h4","g2g4","f2f4","e2e4","d2d4","c2c4","b2b4","a2a4"]}},0.0,null]
["game.action",{"type":"move","player":"ann","move":"e2e4","san":"e4","seq":2,"turn":["bob"],"clocks":{"ann":599.999,"bob":600.0}},null,0.001,["act",0,"move",{"move":"e4"}]]
["game.action",{"type":"move","player":"bob","move":"e7e5","san":"e5","seq":3,"turn":["ann"],"clocks":{"ann":599.999,"bob":599.998}},null,0.003,["act",1,"move",{"move":"e5"}]]
["game.action",{"type":"move","player":"ann","move":"f1c4","san":"Bc4","seq":4,"turn":["bob"],"clocks":{"ann":599.999,"bob":599.998}},null,0.003,["act",0,"move",{"move":"Bc4"}]]
["game.action",{"type":"move","player":"bob","move":"b8c6","san":"Nc6","seq":5,"turn":["ann"],"clocks":{"ann":599.999,"bob":599.997}},null,0.004,["act",1,"move",{"move":"Nc6"}]]
["game.action",{"type":"move","player":"ann","move":"d1h5","san":"Qh5","seq":6,"turn":["bob"],"clocks":{"ann":599.998,"bob":599.997}},null,0.005,["act",0,"move",{"move":"Qh5"}]]
["game.action",{"type":"move","player":"bob","move":"g8f6","san":"Nf6","seq":7,"turn":["ann"],"clocks":{"ann":599.998,"bob":599.996}},null,0.006,["act",1,"move",{"move":"Nf6"}]]
["game.action",{"type":"move","player":"ann","move":"h5f7","san":"Qxf7#","ending":"checkmate","seq":8,"turn":[],"clocks":{"ann":599.997,"bob":599.996}},null,0.007,["act",0,"move",{"move":"Qxf7#"}]]
["game.over",{"winners":["ann"],"ranks":{"ann":1,"bob":2},"reason":"win","seq":9,"turn":[],"clocks":{"ann":599.997,"bob":599.996},"view":{"fen":"r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4","board":["r.bqkb.r","pppp.Qpp","..n..n..","....p...","..B.P...","........","PPPP.PPP","RNB.K.NR"]},"legal":[]},null,0.007,null]' AS BLOB));
INSERT INTO "history" VALUES(51,1,CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["bob","ann"],"turn":["bob"],"seq":1,"clocks":{"bob":3600.0,"ann":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]
["game.action",{"type":"move","player":"bob","move":0,"seq":2,"turn":["ann"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.002,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"ann","move":1,"seq":3,"turn":["bob"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.003,["act",1,"move",{"move":1}]]
["game.action",{"type":"move","player":"bob","move":2,"seq":4,"turn":["ann"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.004,["act",0,"move",{"move":2}]]
["game.action",{"type":"move","player":"ann","move":3,"seq":5,"turn":["bob"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.004,["act",1,"move",{"move":3}]]
["game.action",{"type":"move","player":"bob","move":4,"seq":6,"turn":["ann"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.005,["act",0,"move",{"move":4}]]
["game.action",{"type":"move","player":"ann","move":5,"seq":7,"turn":["bob"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.006,["act",1,"move",{"move":5}]]
["game.action",{"type":"move","player":"bob","move":6,"seq":8,"turn":[],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.007,["act",0,"move",{"move":6}]]
["game.over",{"winners":["bob"],"ranks":{"bob":1,"ann":2},"reason":"win","seq":9,"turn":[],"clocks":{"bob":3600.0,"ann":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.007,null]' AS BLOB));
INSERT INTO "history" VALUES(52,1,CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["ann","bob"],"turn":["ann"],"seq":1,"clocks":{"ann":3600.0,"bob":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]
["game.action",{"type":"move","player":"ann","move":0,"seq":2,"turn":["bob"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.001,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"bob","move":1,"seq":3,"turn":["ann"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.003,["act",1,"move",{"move":1}]]
["game.action",{"type":"move","player":"ann","move":2,"seq":4,"turn":["bob"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.003,["act",0,"move",{"move":2}]]
["game.action",{"type":"move","player":"bob","move":3,"seq":5,"turn":["ann"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.004,["act",1,"move",{"move":3}]]
["game.action",{"type":"move","player":"ann","move":4,"seq":6,"turn":["bob"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.005,["act",0,"move",{"move":4}]]
["game.action",{"type":"move","player":"bob","move":5,"seq":7,"turn":["ann"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.006,["act",1,"move",{"move":5}]]
["game.action",{"type":"move","player":"ann","move":6,"seq":8,"turn":[],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.006,["act",0,"move",{"move":6}]]
["game.over",{"winners":["ann"],"ranks":{"ann":1,"bob":2},"reason":"win","seq":9,"turn":[],"clocks":{"ann":3600.0,"bob":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "history" VALUES(53,1,CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["dee","student1"],"turn":["dee"],"seq":1,"clocks":{"dee":3600.0,"student1":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]
["game.action",{"type":"move","player":"dee","move":0,"seq":2,"turn":["student1"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.002,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"student1","move":1,"seq":3,"turn":["dee"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.003,["act",1,"move",{"move":1}]]
["game.action",{"type":"move","player":"dee","move":2,"seq":4,"turn":["student1"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.003,["act",0,"move",{"move":2}]]
["game.action",{"type":"move","player":"student1","move":3,"seq":5,"turn":["dee"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.004,["act",1,"move",{"move":3}]]
["game.action",{"type":"move","player":"dee","move":4,"seq":6,"turn":["student1"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.005,["act",0,"move",{"move":4}]]
["game.action",{"type":"move","player":"student1","move":5,"seq":7,"turn":["dee"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.006,["act",1,"move",{"move":5}]]
["game.action",{"type":"move","player":"dee","move":6,"seq":8,"turn":[],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.006,["act",0,"move",{"move":6}]]
["game.over",{"winners":["dee"],"ranks":{"dee":1,"student1":2},"reason":"win","seq":9,"turn":[],"clocks":{"dee":3600.0,"student1":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "history" VALUES(54,1,CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["student1","cy"],"turn":["student1"],"seq":1,"clocks":{"student1":3600.0,"cy":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]
["game.action",{"type":"move","player":"student1","move":0,"seq":2,"turn":["cy"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.001,["act",0,"move",{"move":0}]]
["game.action",{"type":"move","player":"cy","move":1,"seq":3,"turn":["student1"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.002,["act",1,"move",{"move":1}]]
["game.action",{"type":"move","player":"student1","move":2,"seq":4,"turn":["cy"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.003,["act",0,"move",{"move":2}]]
["game.action",{"type":"move","player":"cy","move":3,"seq":5,"turn":["student1"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.004,["act",1,"move",{"move":3}]]
["game.action",{"type":"move","player":"student1","move":4,"seq":6,"turn":["cy"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.005,["act",0,"move",{"move":4}]]
["game.action",{"type":"move","player":"cy","move":5,"seq":7,"turn":["student1"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.006,["act",1,"move",{"move":5}]]
["game.action",{"type":"move","player":"student1","move":6,"seq":8,"turn":[],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.006,["act",0,"move",{"move":6}]]
["game.over",{"winners":["student1"],"ranks":{"student1":1,"cy":2},"reason":"win","seq":9,"turn":[],"clocks":{"student1":3600.0,"cy":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "history" VALUES(62,1,CAST('["game.start",{"game":"score-race","status":"playing","players":["dee"],"turn":[],"seq":1,"options":{"countdown":0.0,"loading":15,"racing":3600},"view":{"phase":"lobby","piece":null,"host":"dee","owner":"dee","rotates":false,"racers":[{"player":"dee","seat":0,"level":0,"ready":false,"hard":false,"mirror":false,"lacks_piece":false,"racing":false,"loaded":false,"result":null}]}},null,0.0,null]
["game.event",{"type":"joined","players":["guest"],"seq":2,"turn":[]},null,0.001,["join",1,"guest"]]
["game.action",{"type":"pick","player":"dee","name":"Etude","level":12,"seq":3,"turn":[]},null,0.002,["act",0,"pick",{"name":"Etude","level":12}]]
["game.action",{"type":"start","player":"dee","seq":4,"turn":[]},null,0.002,["act",0,"start",{}]]
["game.event",{"type":"timer","name":"countdown","seq":5,"turn":[]},null,0.002,["timer","countdown",false]]
["game.action",{"type":"loaded","player":"dee","seq":6,"turn":[]},null,0.003,["act",0,"loaded",{}]]
["game.action",{"type":"loaded","player":"guest","seq":7,"turn":[]},null,0.004,["act",1,"loaded",{}]]
["game.event",{"type":"timer","name":"starting","starters":["dee","guest"],"seq":8,"turn":[]},null,1.005,["timer","starting",false]]' AS BLOB));
INSERT INTO "history" VALUES(61,1,CAST('["game.start",{"game":"tabletop","status":"playing","players":["gm"],"turn":[],"seq":1,"view":{"map":{},"maps":{},"tokens":{},"markers":{},"tiles":{},"lights":{},"areaEffects":{},"measurements":{},"drawings":{},"walls":{},"fog":{},"combatants":{},"entities":{},"messages":{},"trackedObjects":{},"sights":{},"lit":{},"combat":{"started":false,"round":0,"turn":0,"order":[]},"screen":{"interaction":"token","sharedVision":"always","tableTopMode":false,"scrollLock":false,"width":1920,"height":1080,"overlayHandoutStyle":"paper","combatLabels":false},"paused":false,"players":{"0":"gm"},"gameMaster":0}},{"0":{"view":{"map":{},"maps":{},"tokens":{},"markers":{},"tiles":{},"lights":{},"areaEffects":{},"measurements":{},"drawings":{},"walls":{},"fog":{},"combatants":{},"entities":{},"messages":{},"trackedObjects":{},"sights":{},"lit":{},"combat":{"started":false,"round":0,"turn":0,"order":[]},"screen":{"interaction":"token","sharedVision":"always","tableTopMode":false,"scrollLock":false,"width":1920,"height":1080,"overlayHandoutStyle":"paper","combatLabels":false},"paused":false,"players":{"0":"gm"},"gameMaster":0,"you":0}}},0.0,null]
["game.event",{"type":"joined","players":["ann"],"seq":2,"turn":[]},null,0.002,["join",1,"ann"]]
["game.event",{"type":"joined","players":["guest"],"seq":3,"turn":[]},null,0.003,["join",2,"guest"]]
["game.action",{"type":"put","player":"gm","seq":4,"turn":[]},{"0":{"kind":"maps","items":[{"gridSize":50.0,"lineOfSight":true,"losDaylight":1.0,"width":1000,"height":600,"name":"Crypt","image":"/img/61/815936c7f500eb00f475a964830c649c.jpg"}],"ids":["7020bf12-85ea-4085-96aa-d2190f75d5ae"]}},0.307,["act",0,"put",{"kind":"maps","items":[{"gridSize":50.0,"lineOfSight":true,"losDaylight":1.0,"width":1000,"height":600,"name":"Crypt","image":"/img/61/815936c7f500eb00f475a964830c649c.jpg"}]}]]
["game.action",{"type":"put","player":"gm","seq":5,"turn":[]},{"0":{"kind":"walls","items":[{"data":[500.0,0.0,500.0,200.0],"id":"2e07acdb04070"},{"data":[500.0,300.0,500.0,600.0],"id":"f1e97ae2877c1"},{"data":[500.0,200.0,500.0,300.0],"type":"door","door":"closed","id":"d0c3b2d6fafd2"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae","ids":["2e07acdb04070","f1e97ae2877c1","d0c3b2d6fafd2"]}},0.31,["act",0,"put",{"kind":"walls","items":[{"data":[500.0,0.0,500.0,200.0],"id":"2e07acdb04070"},{"data":[500.0,300.0,500.0,600.0],"id":"f1e97ae2877c1"},{"data":[500.0,200.0,500.0,300.0],"type":"door","door":"closed","id":"d0c3b2d6fafd2"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}]]
["game.action",{"type":"put","player":"gm","seq":6,"turn":[]},{"0":{"kind":"lights","items":[{"x":200.0,"y":200.0,"radiusMin":15.0,"radiusMax":30.0,"color":"#eccd8b","opacity":0.3,"id":"fe62f931a4890"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae","ids":["fe62f931a4890"]}},0.312,["act",0,"put",{"kind":"lights","items":[{"x":200.0,"y":200.0,"radiusMin":15.0,"radiusMax":30.0,"color":"#eccd8b","opacity":0.3,"id":"fe62f931a4890"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}]]
["game.action",{"type":"show_map","player":"gm","seq":7,"turn":[]},{"0":{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}},0.313,["act",0,"show_map",{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}]]
["game.action",{"type":"put","player":"gm","seq":8,"turn":[]},{"0":{"kind":"maps","items":[{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae","fogOfWar":true,"losDaylight":0}],"ids":["7020bf12-85ea-4085-96aa-d2190f75d5ae"]}},0.329,["act",0,"put",{"kind":"maps","items":[{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae","fogOfWar":true,"losDaylight":0}]}]]
["game.action",{"type":"put","player":"gm","seq":9,"turn":[]},{"0":{"kind":"walls","items":[{"data":[700,400,800,400],"type":"secretDoor","door":"closed"}],"ids":["ef31b65d-41a5-4125-b0c6-14f0837f5944"]}},0.332,["act",0,"put",{"kind":"walls","items":[{"data":[700,400,800,400],"type":"secretDoor","door":"closed"}]}]]
["game.action",{"type":"put","player":"gm","seq":10,"turn":[]},{"0":{"kind":"tokens","items":[{"id":"ann","name":"Ann","x":275,"y":275,"role":"friendly","owner":1,"notes":"SECRET note","vision":{"light":true}},{"id":"bob","name":"Bob","x":125,"y":75,"role":"friendly","owner":2},{"id":"orc","name":"Orc","x":725,"y":225},{"id":"SECRET-spy","x":325,"y":275,"hidden":true}],"ids":["ann","bob","orc","SECRET-spy"]}},0.336,["act",0,"put",{"kind":"tokens","items":[{"id":"ann","name":"Ann","x":275,"y":275,"role":"friendly","owner":1,"notes":"SECRET note","vision":{"light":true}},{"id":"bob","name":"Bob","x":125,"y":75,"role":"friendly","owner":2},{"id":"orc","name":"Orc","x":725,"y":225},{"id":"SECRET-spy","x":325,"y":275,"hidden":true}]}]]
["game.action",{"type":"put","player":"gm","seq":11,"turn":[]},{"0":{"kind":"fog","items":[{"data":[0,0,800,0,800,600,0,600]},{"data":[0,500,100,500,0,600],"covers":true}],"ids":["37e59ad9-b04a-4e28-bd82-3ea13f159089","b2159f4c-da5c-4a78-8293-4e26ecb07bcd"]}},0.342,["act",0,"put",{"kind":"fog","items":[{"data":[0,0,800,0,800,600,0,600]},{"data":[0,500,100,500,0,600],"covers":true}]}]]
["game.action",{"type":"put","player":"gm","seq":12,"turn":[]},{"0":{"kind":"combatants","items":[{"id":"combatant0","tokenId":"ann","initiative":20},{"id":"combatant1","tokenId":"bob","initiative":19},{"id":"combatant2","tokenId":"orc","initiative":18},{"id":"combatant3","tokenId":"SECRET-spy","initiative":17}],"ids":["combatant0","combatant1","combatant2","combatant3"]}},0.345,["act",0,"put",{"kind":"combatants","items":[{"id":"combatant0","tokenId":"ann","initiative":20},{"id":"combatant1","tokenId":"bob","initiative":19},{"id":"combatant2","tokenId":"orc","initiative":18},{"id":"combatant3","tokenId":"SECRET-spy","initiative":17}]}]]
["game.action",{"type":"fight","player":"gm","seq":13,"turn":[]},{"0":{"started":true}},0.347,["act",0,"fight",{"started":true}]]' AS BLOB));
INSERT INTO "history" VALUES(65,1,CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["absent","guest"],"turn":["absent"],"seq":1,"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]
["game.action",{"type":"move","player":"absent","move":4,"seq":2,"turn":["guest"]},null,0.001,["act",0,"move",{"move":4}]]
["game.action",{"type":"move","player":"guest","move":0,"seq":3,"turn":["absent"]},null,0.001,["act",1,"move",{"move":0}]]
["game.action",{"type":"resign","player":"guest","seq":4,"turn":[]},null,0.003,["out",[1],"resign",false]]
["game.over",{"winners":["absent"],"ranks":{"absent":1,"guest":2},"reason":"resign","seq":5,"turn":[],"view":{"board":["O..",".X.","..."]},"legal":[]},null,0.003,null]' AS BLOB));
CREATE TABLE journal (
        id INTEGER PRIMARY KEY,
        keys BLOB NOT NULL,  -- as JSON, the match and sequence number of each entry
        entries BLOB NOT NULL  -- one to a line
    );
INSERT INTO "journal" VALUES(1,CAST('[[1,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(2,CAST('[[1,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(3,CAST('[[1,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(4,CAST('[[1,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(5,CAST('[[1,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(6,CAST('[[1,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(7,CAST('[[1,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.004,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(8,CAST('[[1,8],[1,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(9,CAST('[[2,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(10,CAST('[[2,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(11,CAST('[[2,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(12,CAST('[[2,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(13,CAST('[[2,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.005,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(14,CAST('[[2,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.005,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(15,CAST('[[2,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.006,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(16,CAST('[[2,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":0,"seq":8,"turn":["veteran"]},null,0.006,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(17,CAST('[[2,9],[2,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.007,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"bob":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.007,null]' AS BLOB));
INSERT INTO "journal" VALUES(18,CAST('[[3,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(19,CAST('[[3,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(20,CAST('[[3,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(21,CAST('[[3,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(22,CAST('[[3,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(23,CAST('[[3,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(24,CAST('[[3,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(25,CAST('[[3,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":0,"seq":8,"turn":["cy"]},null,0.004,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(26,CAST('[[3,9],[3,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":9,"turn":[]},null,0.004,["act",1,"move",{"move":4}]]
["game.over",{"winners":["cy"],"ranks":{"veteran":2,"cy":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(27,CAST('[[4,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["dee","veteran"],"turn":["dee"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(28,CAST('[[4,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(29,CAST('[[4,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["dee"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(30,CAST('[[4,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(31,CAST('[[4,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["dee"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(32,CAST('[[4,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(33,CAST('[[4,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["dee"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(34,CAST('[[4,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":0,"seq":8,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(35,CAST('[[4,9],[4,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.005,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"dee":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(36,CAST('[[5,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(37,CAST('[[5,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(38,CAST('[[5,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(39,CAST('[[5,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(40,CAST('[[5,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(41,CAST('[[5,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(42,CAST('[[5,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(43,CAST('[[5,8],[5,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(44,CAST('[[6,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(45,CAST('[[6,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(46,CAST('[[6,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(47,CAST('[[6,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(48,CAST('[[6,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(49,CAST('[[6,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(50,CAST('[[6,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.004,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(51,CAST('[[6,8],[6,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["bob"],"ranks":{"bob":1,"veteran":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(52,CAST('[[7,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(53,CAST('[[7,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(54,CAST('[[7,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(55,CAST('[[7,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(56,CAST('[[7,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(57,CAST('[[7,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(58,CAST('[[7,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(59,CAST('[[7,8],[7,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"cy":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(60,CAST('[[8,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["dee","veteran"],"turn":["dee"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(61,CAST('[[8,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(62,CAST('[[8,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["dee"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(63,CAST('[[8,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(64,CAST('[[8,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["dee"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(65,CAST('[[8,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(66,CAST('[[8,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["dee"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(67,CAST('[[8,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":0,"seq":8,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(68,CAST('[[8,9],[8,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.004,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"dee":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(69,CAST('[[9,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(70,CAST('[[9,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(71,CAST('[[9,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(72,CAST('[[9,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(73,CAST('[[9,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(74,CAST('[[9,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(75,CAST('[[9,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(76,CAST('[[9,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":0,"seq":8,"turn":["ann"]},null,0.004,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(77,CAST('[[9,9],[9,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":9,"turn":[]},null,0.005,["act",1,"move",{"move":4}]]
["game.over",{"winners":["ann"],"ranks":{"veteran":2,"ann":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(78,CAST('[[10,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(79,CAST('[[10,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(80,CAST('[[10,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(81,CAST('[[10,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(82,CAST('[[10,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(83,CAST('[[10,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(84,CAST('[[10,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(85,CAST('[[10,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":0,"seq":8,"turn":["veteran"]},null,0.004,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(86,CAST('[[10,9],[10,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.005,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"bob":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(87,CAST('[[11,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(88,CAST('[[11,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(89,CAST('[[11,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(90,CAST('[[11,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(91,CAST('[[11,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(92,CAST('[[11,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(93,CAST('[[11,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(94,CAST('[[11,8],[11,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"cy":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(95,CAST('[[12,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["dee","veteran"],"turn":["dee"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(96,CAST('[[12,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(97,CAST('[[12,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["dee"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(98,CAST('[[12,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(99,CAST('[[12,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["dee"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(100,CAST('[[12,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":6,"turn":["veteran"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(101,CAST('[[12,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["dee"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(102,CAST('[[12,8],[12,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["dee"],"ranks":{"dee":1,"veteran":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(103,CAST('[[13,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","ann"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(104,CAST('[[13,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(105,CAST('[[13,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(106,CAST('[[13,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(107,CAST('[[13,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(108,CAST('[[13,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(109,CAST('[[13,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["veteran"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(110,CAST('[[13,8],[13,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":8,"turn":[]},null,0.004,["act",0,"move",{"move":3}]]
["game.over",{"winners":["veteran"],"ranks":{"veteran":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.004,null]' AS BLOB));
INSERT INTO "journal" VALUES(111,CAST('[[14,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["bob","veteran"],"turn":["bob"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(112,CAST('[[14,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":2,"turn":["veteran"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(113,CAST('[[14,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":3,"turn":["bob"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(114,CAST('[[14,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":4,"turn":["veteran"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(115,CAST('[[14,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":5,"turn":["bob"]},null,0.012,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(116,CAST('[[14,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":6,"turn":["veteran"]},null,0.013,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(117,CAST('[[14,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":7,"turn":["bob"]},null,0.013,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(118,CAST('[[14,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":0,"seq":8,"turn":["veteran"]},null,0.014,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(119,CAST('[[14,9],[14,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":4,"seq":9,"turn":[]},null,0.014,["act",1,"move",{"move":4}]]
["game.over",{"winners":["veteran"],"ranks":{"bob":2,"veteran":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.014,null]' AS BLOB));
INSERT INTO "journal" VALUES(120,CAST('[[15,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["veteran","cy"],"turn":["veteran"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(121,CAST('[[15,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(122,CAST('[[15,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(123,CAST('[[15,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(124,CAST('[[15,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["veteran"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(125,CAST('[[15,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(126,CAST('[[15,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["veteran"]},null,0.005,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(127,CAST('[[15,8]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":0,"seq":8,"turn":["cy"]},null,0.006,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(128,CAST('[[15,9],[15,10]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":9,"turn":[]},null,0.006,["act",1,"move",{"move":4}]]
["game.over",{"winners":["cy"],"ranks":{"veteran":2,"cy":1},"reason":"win","seq":10,"turn":[],"view":{"board":[".......",".......","....O..","...XO..","...XO..","X..XO.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "journal" VALUES(129,CAST('[[16,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","ann"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(130,CAST('[[16,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["ann"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(131,CAST('[[16,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":3,"turn":["unbeaten"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(132,CAST('[[16,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["ann"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(133,CAST('[[16,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(134,CAST('[[16,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["ann"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(135,CAST('[[16,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(136,CAST('[[16,8],[16,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"ann":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(137,CAST('[[17,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","bob"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(138,CAST('[[17,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["bob"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(139,CAST('[[17,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":4,"seq":3,"turn":["unbeaten"]},null,0.002,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(140,CAST('[[17,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["bob"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(141,CAST('[[17,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(142,CAST('[[17,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["bob"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(143,CAST('[[17,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(144,CAST('[[17,8],[17,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"bob":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(145,CAST('[[18,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","cy"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(146,CAST('[[18,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["cy"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(147,CAST('[[18,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":3,"turn":["unbeaten"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(148,CAST('[[18,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["cy"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(149,CAST('[[18,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(150,CAST('[[18,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["cy"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(151,CAST('[[18,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(152,CAST('[[18,8],[18,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"cy":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(153,CAST('[[19,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["unbeaten","dee"],"turn":["unbeaten"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(154,CAST('[[19,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":2,"turn":["dee"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(155,CAST('[[19,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":4,"seq":3,"turn":["unbeaten"]},null,0.001,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(156,CAST('[[19,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":4,"turn":["dee"]},null,0.002,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(157,CAST('[[19,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":4,"seq":5,"turn":["unbeaten"]},null,0.003,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(158,CAST('[[19,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":6,"turn":["dee"]},null,0.003,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(159,CAST('[[19,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":4,"seq":7,"turn":["unbeaten"]},null,0.004,["act",1,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(160,CAST('[[19,8],[19,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"unbeaten","move":3,"seq":8,"turn":[]},null,0.005,["act",0,"move",{"move":3}]]
["game.over",{"winners":["unbeaten"],"ranks":{"unbeaten":1,"dee":2},"reason":"win","seq":9,"turn":[],"view":{"board":[".......",".......","...X...","...XO..","...XO..","...XO.."]},"legal":[]},null,0.005,null]' AS BLOB));
INSERT INTO "journal" VALUES(161,CAST('[[20,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(162,CAST('[[20,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(163,CAST('[[20,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(164,CAST('[[20,4],[20,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(165,CAST('[[21,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(166,CAST('[[21,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(167,CAST('[[21,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(168,CAST('[[21,4],[21,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(169,CAST('[[22,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(170,CAST('[[22,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(171,CAST('[[22,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(172,CAST('[[22,4],[22,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(173,CAST('[[23,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(174,CAST('[[23,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(175,CAST('[[23,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(176,CAST('[[23,4],[23,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(177,CAST('[[24,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(178,CAST('[[24,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(179,CAST('[[24,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(180,CAST('[[24,4],[24,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(181,CAST('[[25,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(182,CAST('[[25,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(183,CAST('[[25,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(184,CAST('[[25,4],[25,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(185,CAST('[[26,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(186,CAST('[[26,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(187,CAST('[[26,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(188,CAST('[[26,4],[26,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(189,CAST('[[27,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(190,CAST('[[27,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(191,CAST('[[27,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(192,CAST('[[27,4],[27,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(193,CAST('[[28,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(194,CAST('[[28,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(195,CAST('[[28,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(196,CAST('[[28,4],[28,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(197,CAST('[[29,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(198,CAST('[[29,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(199,CAST('[[29,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(200,CAST('[[29,4],[29,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(201,CAST('[[30,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(202,CAST('[[30,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(203,CAST('[[30,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(204,CAST('[[30,4],[30,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.006,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "journal" VALUES(205,CAST('[[31,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(206,CAST('[[31,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(207,CAST('[[31,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(208,CAST('[[31,4],[31,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(209,CAST('[[32,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(210,CAST('[[32,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(211,CAST('[[32,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(212,CAST('[[32,4],[32,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(213,CAST('[[33,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(214,CAST('[[33,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(215,CAST('[[33,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(216,CAST('[[33,4],[33,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(217,CAST('[[34,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(218,CAST('[[34,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(219,CAST('[[34,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(220,CAST('[[34,4],[34,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(221,CAST('[[35,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(222,CAST('[[35,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(223,CAST('[[35,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(224,CAST('[[35,4],[35,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(225,CAST('[[36,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(226,CAST('[[36,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(227,CAST('[[36,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(228,CAST('[[36,4],[36,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.003,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.003,null]' AS BLOB));
INSERT INTO "journal" VALUES(229,CAST('[[37,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(230,CAST('[[37,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(231,CAST('[[37,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(232,CAST('[[37,4],[37,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(233,CAST('[[38,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(234,CAST('[[38,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(235,CAST('[[38,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.002,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(236,CAST('[[38,4],[38,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(237,CAST('[[39,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(238,CAST('[[39,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(239,CAST('[[39,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(240,CAST('[[39,4],[39,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(241,CAST('[[40,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(242,CAST('[[40,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(243,CAST('[[40,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(244,CAST('[[40,4],[40,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(245,CAST('[[41,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(246,CAST('[[41,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(247,CAST('[[41,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(248,CAST('[[41,4],[41,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(249,CAST('[[42,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(250,CAST('[[42,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(251,CAST('[[42,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(252,CAST('[[42,4],[42,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(253,CAST('[[43,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(254,CAST('[[43,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(255,CAST('[[43,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(256,CAST('[[43,4],[43,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(257,CAST('[[44,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(258,CAST('[[44,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(259,CAST('[[44,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(260,CAST('[[44,4],[44,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(261,CAST('[[45,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(262,CAST('[[45,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(263,CAST('[[45,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(264,CAST('[[45,4],[45,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(265,CAST('[[46,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(266,CAST('[[46,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(267,CAST('[[46,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(268,CAST('[[46,4],[46,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(269,CAST('[[47,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(270,CAST('[[47,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(271,CAST('[[47,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(272,CAST('[[47,4],[47,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(273,CAST('[[48,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(274,CAST('[[48,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(275,CAST('[[48,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(276,CAST('[[48,4],[48,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(277,CAST('[[49,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["drawer1","drawer2"],"turn":["drawer1"],"seq":1,"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(278,CAST('[[49,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"drawer1","move":3,"seq":2,"turn":["drawer2"]},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(279,CAST('[[49,3]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer2","seq":3,"turn":["drawer2"]},null,0.001,["draw",1]]' AS BLOB));
INSERT INTO "journal" VALUES(280,CAST('[[49,4],[49,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"drawer1","seq":4,"turn":[]},null,0.002,["draw",0]]
["game.over",{"winners":[],"ranks":{"drawer1":1,"drawer2":1},"reason":"draw","seq":5,"turn":[],"view":{"board":[".......",".......",".......",".......",".......","...X..."]},"legal":[]},null,0.002,null]' AS BLOB));
INSERT INTO "journal" VALUES(281,CAST('[[50,1]]' AS BLOB),CAST('["game.start",{"game":"chess","status":"playing","players":["ann","bob"],"turn":["ann"],"seq":1,"clocks":{"ann":600.0,"bob":600.0},"view":{"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","board":["rnbqkbnr","pppppppp","........","........","........","........","PPPPPPPP","RNBQKBNR"]},"legal":[]},{"0":{"legal":["g1h3","g1f3","b1c3","b1a3","h2h3","g2g3","f2f3","e2e3","d2d3","c2c3","b2b3","a2a3","h2h4","g2g4","f2f4","e2e4","d2d4","c2c4","b2b4","a2a4"]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(282,CAST('[[50,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":"e2e4","san":"e4","seq":2,"turn":["bob"],"clocks":{"ann":599.999,"bob":600.0}},null,0.001,["act",0,"move",{"move":"e4"}]]' AS BLOB));
INSERT INTO "journal" VALUES(283,CAST('[[50,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":"e7e5","san":"e5","seq":3,"turn":["ann"],"clocks":{"ann":599.999,"bob":599.998}},null,0.003,["act",1,"move",{"move":"e5"}]]' AS BLOB));
INSERT INTO "journal" VALUES(284,CAST('[[50,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":"f1c4","san":"Bc4","seq":4,"turn":["bob"],"clocks":{"ann":599.999,"bob":599.998}},null,0.003,["act",0,"move",{"move":"Bc4"}]]' AS BLOB));
INSERT INTO "journal" VALUES(285,CAST('[[50,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":"b8c6","san":"Nc6","seq":5,"turn":["ann"],"clocks":{"ann":599.999,"bob":599.997}},null,0.004,["act",1,"move",{"move":"Nc6"}]]' AS BLOB));
INSERT INTO "journal" VALUES(286,CAST('[[50,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":"d1h5","san":"Qh5","seq":6,"turn":["bob"],"clocks":{"ann":599.998,"bob":599.997}},null,0.005,["act",0,"move",{"move":"Qh5"}]]' AS BLOB));
INSERT INTO "journal" VALUES(287,CAST('[[50,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":"g8f6","san":"Nf6","seq":7,"turn":["ann"],"clocks":{"ann":599.998,"bob":599.996}},null,0.006,["act",1,"move",{"move":"Nf6"}]]' AS BLOB));
INSERT INTO "journal" VALUES(288,CAST('[[50,8],[50,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":"h5f7","san":"Qxf7#","ending":"checkmate","seq":8,"turn":[],"clocks":{"ann":599.997,"bob":599.996}},null,0.007,["act",0,"move",{"move":"Qxf7#"}]]
["game.over",{"winners":["ann"],"ranks":{"ann":1,"bob":2},"reason":"win","seq":9,"turn":[],"clocks":{"ann":599.997,"bob":599.996},"view":{"fen":"r1bqkb1r/pppp1Qpp/2n2n2/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR b KQkq - 0 4","board":["r.bqkb.r","pppp.Qpp","..n..n..","....p...","..B.P...","........","PPPP.PPP","RNB.K.NR"]},"legal":[]},null,0.007,null]' AS BLOB));
INSERT INTO "journal" VALUES(289,CAST('[[51,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["bob","ann"],"turn":["bob"],"seq":1,"clocks":{"bob":3600.0,"ann":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(290,CAST('[[51,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":0,"seq":2,"turn":["ann"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.002,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(291,CAST('[[51,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":1,"seq":3,"turn":["bob"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.003,["act",1,"move",{"move":1}]]' AS BLOB));
INSERT INTO "journal" VALUES(292,CAST('[[51,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":2,"seq":4,"turn":["ann"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.004,["act",0,"move",{"move":2}]]' AS BLOB));
INSERT INTO "journal" VALUES(293,CAST('[[51,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":3,"seq":5,"turn":["bob"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.004,["act",1,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(294,CAST('[[51,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":4,"seq":6,"turn":["ann"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.005,["act",0,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(295,CAST('[[51,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":5,"seq":7,"turn":["bob"],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.006,["act",1,"move",{"move":5}]]' AS BLOB));
INSERT INTO "journal" VALUES(296,CAST('[[51,8],[51,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":6,"seq":8,"turn":[],"clocks":{"bob":3600.0,"ann":3600.0}},null,0.007,["act",0,"move",{"move":6}]]
["game.over",{"winners":["bob"],"ranks":{"bob":1,"ann":2},"reason":"win","seq":9,"turn":[],"clocks":{"bob":3600.0,"ann":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.007,null]' AS BLOB));
INSERT INTO "journal" VALUES(297,CAST('[[52,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["ann","bob"],"turn":["ann"],"seq":1,"clocks":{"ann":3600.0,"bob":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(298,CAST('[[52,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":0,"seq":2,"turn":["bob"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.001,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(299,CAST('[[52,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":1,"seq":3,"turn":["ann"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.003,["act",1,"move",{"move":1}]]' AS BLOB));
INSERT INTO "journal" VALUES(300,CAST('[[52,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":2,"seq":4,"turn":["bob"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.003,["act",0,"move",{"move":2}]]' AS BLOB));
INSERT INTO "journal" VALUES(301,CAST('[[52,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":3,"seq":5,"turn":["ann"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.004,["act",1,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(302,CAST('[[52,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":4,"seq":6,"turn":["bob"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.005,["act",0,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(303,CAST('[[52,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":5,"seq":7,"turn":["ann"],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.006,["act",1,"move",{"move":5}]]' AS BLOB));
INSERT INTO "journal" VALUES(304,CAST('[[52,8],[52,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":6,"seq":8,"turn":[],"clocks":{"ann":3600.0,"bob":3600.0}},null,0.006,["act",0,"move",{"move":6}]]
["game.over",{"winners":["ann"],"ranks":{"ann":1,"bob":2},"reason":"win","seq":9,"turn":[],"clocks":{"ann":3600.0,"bob":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "journal" VALUES(305,CAST('[[53,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["dee","student1"],"turn":["dee"],"seq":1,"clocks":{"dee":3600.0,"student1":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(306,CAST('[[53,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":0,"seq":2,"turn":["student1"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.002,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(307,CAST('[[53,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":1,"seq":3,"turn":["dee"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.003,["act",1,"move",{"move":1}]]' AS BLOB));
INSERT INTO "journal" VALUES(308,CAST('[[53,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":2,"seq":4,"turn":["student1"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.003,["act",0,"move",{"move":2}]]' AS BLOB));
INSERT INTO "journal" VALUES(309,CAST('[[53,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":3,"seq":5,"turn":["dee"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.004,["act",1,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(310,CAST('[[53,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":4,"seq":6,"turn":["student1"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.005,["act",0,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(311,CAST('[[53,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":5,"seq":7,"turn":["dee"],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.006,["act",1,"move",{"move":5}]]' AS BLOB));
INSERT INTO "journal" VALUES(312,CAST('[[53,8],[53,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"dee","move":6,"seq":8,"turn":[],"clocks":{"dee":3600.0,"student1":3600.0}},null,0.006,["act",0,"move",{"move":6}]]
["game.over",{"winners":["dee"],"ranks":{"dee":1,"student1":2},"reason":"win","seq":9,"turn":[],"clocks":{"dee":3600.0,"student1":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "journal" VALUES(313,CAST('[[54,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["student1","cy"],"turn":["student1"],"seq":1,"clocks":{"student1":3600.0,"cy":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(314,CAST('[[54,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":0,"seq":2,"turn":["cy"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.001,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(315,CAST('[[54,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":1,"seq":3,"turn":["student1"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.002,["act",1,"move",{"move":1}]]' AS BLOB));
INSERT INTO "journal" VALUES(316,CAST('[[54,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":2,"seq":4,"turn":["cy"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.003,["act",0,"move",{"move":2}]]' AS BLOB));
INSERT INTO "journal" VALUES(317,CAST('[[54,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":3,"seq":5,"turn":["student1"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.004,["act",1,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(318,CAST('[[54,6]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":4,"seq":6,"turn":["cy"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.005,["act",0,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(319,CAST('[[54,7]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":5,"seq":7,"turn":["student1"],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.006,["act",1,"move",{"move":5}]]' AS BLOB));
INSERT INTO "journal" VALUES(320,CAST('[[54,8],[54,9]]' AS BLOB),CAST('["game.action",{"type":"move","player":"student1","move":6,"seq":8,"turn":[],"clocks":{"student1":3600.0,"cy":3600.0}},null,0.006,["act",0,"move",{"move":6}]]
["game.over",{"winners":["student1"],"ranks":{"student1":1,"cy":2},"reason":"win","seq":9,"turn":[],"clocks":{"student1":3600.0,"cy":3600.0},"view":{"board":["XOX","OXO","X.."]},"legal":[]},null,0.006,null]' AS BLOB));
INSERT INTO "journal" VALUES(321,CAST('[[55,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["cy","dee"],"turn":["cy"],"seq":1,"clocks":{"cy":3600.0,"dee":3600.0},"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(322,CAST('[[55,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"cy","move":0,"seq":2,"turn":["dee"],"clocks":{"cy":3600.0,"dee":3600.0}},null,0.001,["act",0,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(323,CAST('[[56,1]]' AS BLOB),CAST('["game.start",{"game":"chess","status":"playing","players":["ann","bob"],"turn":["ann"],"seq":1,"clocks":{"ann":900.0,"bob":900.0},"view":{"fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1","board":["rnbqkbnr","pppppppp","........","........","........","........","PPPPPPPP","RNBQKBNR"]},"legal":[]},{"0":{"legal":["g1h3","g1f3","b1c3","b1a3","h2h3","g2g3","f2f3","e2e3","d2d3","c2c3","b2b3","a2a3","h2h4","g2g4","f2f4","e2e4","d2d4","c2c4","b2b4","a2a4"]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(324,CAST('[[56,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":"d2d4","san":"d4","seq":2,"turn":["bob"],"clocks":{"ann":929.999,"bob":900.0}},null,0.001,["act",0,"move",{"move":"d4"}]]' AS BLOB));
INSERT INTO "journal" VALUES(325,CAST('[[56,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":"g8f6","san":"Nf6","seq":3,"turn":["ann"],"clocks":{"ann":929.999,"bob":929.999}},null,0.002,["act",1,"move",{"move":"Nf6"}]]' AS BLOB));
INSERT INTO "journal" VALUES(326,CAST('[[56,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"ann","move":"c2c4","san":"c4","seq":4,"turn":["bob"],"clocks":{"ann":959.999,"bob":929.999}},null,0.002,["act",0,"move",{"move":"c4"}]]' AS BLOB));
INSERT INTO "journal" VALUES(327,CAST('[[56,5]]' AS BLOB),CAST('["game.action",{"type":"draw","player":"ann","seq":5,"turn":["bob"],"clocks":{"ann":959.999,"bob":929.998}},null,0.003,["draw",0]]' AS BLOB));
INSERT INTO "journal" VALUES(328,CAST('[[57,1]]' AS BLOB),CAST('["game.start",{"game":"connect4","status":"playing","players":["guest","oscar"],"turn":["guest"],"seq":1,"clocks":{"guest":600.0,"oscar":600.0},"view":{"board":[".......",".......",".......",".......",".......","......."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(329,CAST('[[57,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"guest","move":3,"seq":2,"turn":["oscar"],"clocks":{"guest":600.0,"oscar":600.0}},null,0.001,["act",0,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(330,CAST('[[57,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"oscar","move":3,"seq":3,"turn":["guest"],"clocks":{"guest":600.0,"oscar":600.0}},null,0.001,["act",1,"move",{"move":3}]]' AS BLOB));
INSERT INTO "journal" VALUES(331,CAST('[[58,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["guest","оscar"],"turn":["guest"],"seq":1,"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(332,CAST('[[58,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"guest","move":4,"seq":2,"turn":["оscar"]},null,0.001,["act",0,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(333,CAST('[[59,1]]' AS BLOB),CAST('["game.start",{"game":"battleship","status":"playing","players":["bob","guest"],"turn":["bob","guest"],"seq":1,"view":{"phase":"placing","seas":{"bob":["..........","..........","..........","..........","..........","..........","..........","..........","..........",".........."],"guest":["..........","..........","..........","..........","..........","..........","..........","..........","..........",".........."]},"sunk":{"bob":[],"guest":[]}},"legal":[]},null,0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(334,CAST('[[59,2]]' AS BLOB),CAST('["game.action",{"type":"place","player":"bob","seq":2,"turn":["guest"]},{"0":{"ships":"random"}},0.001,["act",0,"place",{"ships":"random"}]]' AS BLOB));
INSERT INTO "journal" VALUES(335,CAST('[[59,3]]' AS BLOB),CAST('["game.action",{"type":"place","player":"guest","seq":3,"turn":["bob"]},{"1":{"ships":"random"}},0.001,["act",1,"place",{"ships":"random"}]]' AS BLOB));
INSERT INTO "journal" VALUES(336,CAST('[[59,4]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bob","move":[4,4],"result":"miss","seq":4,"turn":["guest"]},null,0.002,["act",0,"move",{"move":[4,4]}]]' AS BLOB));
INSERT INTO "journal" VALUES(337,CAST('[[59,5]]' AS BLOB),CAST('["game.action",{"type":"move","player":"guest","move":[4,4],"result":"hit","seq":5,"turn":["bob"]},null,0.002,["act",1,"move",{"move":[4,4]}]]' AS BLOB));
INSERT INTO "journal" VALUES(338,CAST('[[60,1]]' AS BLOB),CAST('["game.start",{"game":"reversi","status":"playing","players":["veteran","bot:random"],"turn":["veteran"],"seq":1,"view":{"board":["........","........","........","...OX...","...XO...","........","........","........"]},"legal":[]},{"0":{"legal":["d3","c4","f5","e6"]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(339,CAST('[[60,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"veteran","move":"d3","seq":2,"turn":["bot:random"]},null,0.001,["act",0,"move",{"move":"d3"}]]' AS BLOB));
INSERT INTO "journal" VALUES(340,CAST('[[60,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"bot:random","move":"c3","seq":3,"turn":["veteran"]},null,0.001,["act",1,"move",{"move":"c3"}]]' AS BLOB));
INSERT INTO "journal" VALUES(341,CAST('[[61,1]]' AS BLOB),CAST('["game.start",{"game":"tabletop","status":"playing","players":["gm"],"turn":[],"seq":1,"view":{"map":{},"maps":{},"tokens":{},"markers":{},"tiles":{},"lights":{},"areaEffects":{},"measurements":{},"drawings":{},"walls":{},"fog":{},"combatants":{},"entities":{},"messages":{},"trackedObjects":{},"sights":{},"lit":{},"combat":{"started":false,"round":0,"turn":0,"order":[]},"screen":{"interaction":"token","sharedVision":"always","tableTopMode":false,"scrollLock":false,"width":1920,"height":1080,"overlayHandoutStyle":"paper","combatLabels":false},"paused":false,"players":{"0":"gm"},"gameMaster":0}},{"0":{"view":{"map":{},"maps":{},"tokens":{},"markers":{},"tiles":{},"lights":{},"areaEffects":{},"measurements":{},"drawings":{},"walls":{},"fog":{},"combatants":{},"entities":{},"messages":{},"trackedObjects":{},"sights":{},"lit":{},"combat":{"started":false,"round":0,"turn":0,"order":[]},"screen":{"interaction":"token","sharedVision":"always","tableTopMode":false,"scrollLock":false,"width":1920,"height":1080,"overlayHandoutStyle":"paper","combatLabels":false},"paused":false,"players":{"0":"gm"},"gameMaster":0,"you":0}}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(342,CAST('[[61,2]]' AS BLOB),CAST('["game.event",{"type":"joined","players":["ann"],"seq":2,"turn":[]},null,0.002,["join",1,"ann"]]' AS BLOB));
INSERT INTO "journal" VALUES(343,CAST('[[61,3]]' AS BLOB),CAST('["game.event",{"type":"joined","players":["guest"],"seq":3,"turn":[]},null,0.003,["join",2,"guest"]]' AS BLOB));
INSERT INTO "journal" VALUES(344,CAST('[[61,4]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":4,"turn":[]},{"0":{"kind":"maps","items":[{"gridSize":50.0,"lineOfSight":true,"losDaylight":1.0,"width":1000,"height":600,"name":"Crypt","image":"/img/61/815936c7f500eb00f475a964830c649c.jpg"}],"ids":["7020bf12-85ea-4085-96aa-d2190f75d5ae"]}},0.307,["act",0,"put",{"kind":"maps","items":[{"gridSize":50.0,"lineOfSight":true,"losDaylight":1.0,"width":1000,"height":600,"name":"Crypt","image":"/img/61/815936c7f500eb00f475a964830c649c.jpg"}]}]]' AS BLOB));
INSERT INTO "journal" VALUES(345,CAST('[[61,5]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":5,"turn":[]},{"0":{"kind":"walls","items":[{"data":[500.0,0.0,500.0,200.0],"id":"2e07acdb04070"},{"data":[500.0,300.0,500.0,600.0],"id":"f1e97ae2877c1"},{"data":[500.0,200.0,500.0,300.0],"type":"door","door":"closed","id":"d0c3b2d6fafd2"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae","ids":["2e07acdb04070","f1e97ae2877c1","d0c3b2d6fafd2"]}},0.31,["act",0,"put",{"kind":"walls","items":[{"data":[500.0,0.0,500.0,200.0],"id":"2e07acdb04070"},{"data":[500.0,300.0,500.0,600.0],"id":"f1e97ae2877c1"},{"data":[500.0,200.0,500.0,300.0],"type":"door","door":"closed","id":"d0c3b2d6fafd2"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}]]' AS BLOB));
INSERT INTO "journal" VALUES(346,CAST('[[61,6]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":6,"turn":[]},{"0":{"kind":"lights","items":[{"x":200.0,"y":200.0,"radiusMin":15.0,"radiusMax":30.0,"color":"#eccd8b","opacity":0.3,"id":"fe62f931a4890"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae","ids":["fe62f931a4890"]}},0.312,["act",0,"put",{"kind":"lights","items":[{"x":200.0,"y":200.0,"radiusMin":15.0,"radiusMax":30.0,"color":"#eccd8b","opacity":0.3,"id":"fe62f931a4890"}],"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}]]' AS BLOB));
INSERT INTO "journal" VALUES(347,CAST('[[61,7]]' AS BLOB),CAST('["game.action",{"type":"show_map","player":"gm","seq":7,"turn":[]},{"0":{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}},0.313,["act",0,"show_map",{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae"}]]' AS BLOB));
INSERT INTO "journal" VALUES(348,CAST('[[61,8]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":8,"turn":[]},{"0":{"kind":"maps","items":[{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae","fogOfWar":true,"losDaylight":0}],"ids":["7020bf12-85ea-4085-96aa-d2190f75d5ae"]}},0.329,["act",0,"put",{"kind":"maps","items":[{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae","fogOfWar":true,"losDaylight":0}]}]]' AS BLOB));
INSERT INTO "journal" VALUES(349,CAST('[[61,9]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":9,"turn":[]},{"0":{"kind":"walls","items":[{"data":[700,400,800,400],"type":"secretDoor","door":"closed"}],"ids":["ef31b65d-41a5-4125-b0c6-14f0837f5944"]}},0.332,["act",0,"put",{"kind":"walls","items":[{"data":[700,400,800,400],"type":"secretDoor","door":"closed"}]}]]' AS BLOB));
INSERT INTO "journal" VALUES(350,CAST('[[61,10]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":10,"turn":[]},{"0":{"kind":"tokens","items":[{"id":"ann","name":"Ann","x":275,"y":275,"role":"friendly","owner":1,"notes":"SECRET note","vision":{"light":true}},{"id":"bob","name":"Bob","x":125,"y":75,"role":"friendly","owner":2},{"id":"orc","name":"Orc","x":725,"y":225},{"id":"SECRET-spy","x":325,"y":275,"hidden":true}],"ids":["ann","bob","orc","SECRET-spy"]}},0.336,["act",0,"put",{"kind":"tokens","items":[{"id":"ann","name":"Ann","x":275,"y":275,"role":"friendly","owner":1,"notes":"SECRET note","vision":{"light":true}},{"id":"bob","name":"Bob","x":125,"y":75,"role":"friendly","owner":2},{"id":"orc","name":"Orc","x":725,"y":225},{"id":"SECRET-spy","x":325,"y":275,"hidden":true}]}]]' AS BLOB));
INSERT INTO "journal" VALUES(351,CAST('[[61,11]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":11,"turn":[]},{"0":{"kind":"fog","items":[{"data":[0,0,800,0,800,600,0,600]},{"data":[0,500,100,500,0,600],"covers":true}],"ids":["37e59ad9-b04a-4e28-bd82-3ea13f159089","b2159f4c-da5c-4a78-8293-4e26ecb07bcd"]}},0.342,["act",0,"put",{"kind":"fog","items":[{"data":[0,0,800,0,800,600,0,600]},{"data":[0,500,100,500,0,600],"covers":true}]}]]' AS BLOB));
INSERT INTO "journal" VALUES(352,CAST('[[61,12]]' AS BLOB),CAST('["game.action",{"type":"put","player":"gm","seq":12,"turn":[]},{"0":{"kind":"combatants","items":[{"id":"combatant0","tokenId":"ann","initiative":20},{"id":"combatant1","tokenId":"bob","initiative":19},{"id":"combatant2","tokenId":"orc","initiative":18},{"id":"combatant3","tokenId":"SECRET-spy","initiative":17}],"ids":["combatant0","combatant1","combatant2","combatant3"]}},0.345,["act",0,"put",{"kind":"combatants","items":[{"id":"combatant0","tokenId":"ann","initiative":20},{"id":"combatant1","tokenId":"bob","initiative":19},{"id":"combatant2","tokenId":"orc","initiative":18},{"id":"combatant3","tokenId":"SECRET-spy","initiative":17}]}]]' AS BLOB));
INSERT INTO "journal" VALUES(353,CAST('[[61,13]]' AS BLOB),CAST('["game.action",{"type":"fight","player":"gm","seq":13,"turn":[]},{"0":{"started":true}},0.347,["act",0,"fight",{"started":true}]]' AS BLOB));
INSERT INTO "journal" VALUES(354,CAST('[[62,1]]' AS BLOB),CAST('["game.start",{"game":"score-race","status":"playing","players":["dee"],"turn":[],"seq":1,"options":{"countdown":0.0,"loading":15,"racing":3600},"view":{"phase":"lobby","piece":null,"host":"dee","owner":"dee","rotates":false,"racers":[{"player":"dee","seat":0,"level":0,"ready":false,"hard":false,"mirror":false,"lacks_piece":false,"racing":false,"loaded":false,"result":null}]}},null,0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(355,CAST('[[62,2]]' AS BLOB),CAST('["game.event",{"type":"joined","players":["guest"],"seq":2,"turn":[]},null,0.001,["join",1,"guest"]]' AS BLOB));
INSERT INTO "journal" VALUES(356,CAST('[[62,3]]' AS BLOB),CAST('["game.action",{"type":"pick","player":"dee","name":"Etude","level":12,"seq":3,"turn":[]},null,0.002,["act",0,"pick",{"name":"Etude","level":12}]]' AS BLOB));
INSERT INTO "journal" VALUES(357,CAST('[[62,4]]' AS BLOB),CAST('["game.action",{"type":"start","player":"dee","seq":4,"turn":[]},null,0.002,["act",0,"start",{}]]' AS BLOB));
INSERT INTO "journal" VALUES(358,CAST('[[62,5]]' AS BLOB),CAST('["game.event",{"type":"timer","name":"countdown","seq":5,"turn":[]},null,0.002,["timer","countdown",false]]' AS BLOB));
INSERT INTO "journal" VALUES(359,CAST('[[62,6]]' AS BLOB),CAST('["game.action",{"type":"loaded","player":"dee","seq":6,"turn":[]},null,0.003,["act",0,"loaded",{}]]' AS BLOB));
INSERT INTO "journal" VALUES(360,CAST('[[62,7]]' AS BLOB),CAST('["game.action",{"type":"loaded","player":"guest","seq":7,"turn":[]},null,0.004,["act",1,"loaded",{}]]' AS BLOB));
INSERT INTO "journal" VALUES(361,CAST('[[62,8]]' AS BLOB),CAST('["game.event",{"type":"timer","name":"starting","starters":["dee","guest"],"seq":8,"turn":[]},null,1.005,["timer","starting",false]]' AS BLOB));
INSERT INTO "journal" VALUES(362,CAST('[[61,14]]' AS BLOB),CAST('["game.action",{"type":"door","player":"ann","seq":14,"turn":[]},{"1":{"id":"d0c3b2d6fafd2","state":"open"}},1.378,["act",1,"door",{"id":"d0c3b2d6fafd2","state":"open"}]]' AS BLOB));
INSERT INTO "journal" VALUES(363,CAST('[[61,15]]' AS BLOB),CAST('["game.action",{"type":"drop","player":"ann","seq":15,"turn":[]},{"1":{"id":"ann","x":425,"y":275}},1.385,["act",1,"drop",{"id":"ann","x":425,"y":275}]]' AS BLOB));
INSERT INTO "journal" VALUES(364,CAST('[[61,16]]' AS BLOB),CAST('["game.action",{"type":"say","player":"guest","message":{"id":"a0454c07-3b16-480e-a93f-a0e6fd27794d","type":"roll","created":"2027-01-08T13:10:13Z","source":"guest","seat":2,"content":{"formula":"2d20kh+3","result":22,"detail":"[19, (7)] + 3"}},"seq":16,"turn":[]},{"2":{"text":"/r 2d20kh+3","time":1799413813}},1.392,["act",2,"say",{"text":"/r 2d20kh+3","time":1799413813}]]' AS BLOB));
INSERT INTO "journal" VALUES(365,CAST('[[61,17]]' AS BLOB),CAST('["game.action",{"type":"fight","player":"gm","seq":17,"turn":[]},{"0":{"step":1}},1.394,["act",0,"fight",{"step":1}]]' AS BLOB));
INSERT INTO "journal" VALUES(366,CAST('[[62,9]]' AS BLOB),CAST('["game.action",{"type":"finish","player":"dee","score":9100,"combo":40,"clear":2,"seq":9,"turn":[]},null,1.044,["act",0,"finish",{"score":9100,"combo":40,"clear":2}]]' AS BLOB));
INSERT INTO "journal" VALUES(367,CAST('[[65,1]]' AS BLOB),CAST('["game.start",{"game":"tic-tac-toe","status":"playing","players":["absent","guest"],"turn":["absent"],"seq":1,"view":{"board":["...","...","..."]},"legal":[]},{"0":{"legal":[0,1,2,3,4,5,6,7,8]}},0.0,null]' AS BLOB));
INSERT INTO "journal" VALUES(368,CAST('[[65,2]]' AS BLOB),CAST('["game.action",{"type":"move","player":"absent","move":4,"seq":2,"turn":["guest"]},null,0.001,["act",0,"move",{"move":4}]]' AS BLOB));
INSERT INTO "journal" VALUES(369,CAST('[[65,3]]' AS BLOB),CAST('["game.action",{"type":"move","player":"guest","move":0,"seq":3,"turn":["absent"]},null,0.001,["act",1,"move",{"move":0}]]' AS BLOB));
INSERT INTO "journal" VALUES(370,CAST('[[65,4],[65,5]]' AS BLOB),CAST('["game.action",{"type":"resign","player":"guest","seq":4,"turn":[]},null,0.003,["out",[1],"resign",false]]
["game.over",{"winners":["absent"],"ranks":{"absent":1,"guest":2},"reason":"resign","seq":5,"turn":[],"view":{"board":["O..",".X.","..."]},"legal":[]},null,0.003,null]' AS BLOB));
CREATE TABLE moderators (player INTEGER PRIMARY KEY);
INSERT INTO "moderators" VALUES(9);
CREATE TABLE pairings (
        competition INTEGER,
        number INTEGER,
        record BLOB NOT NULL,
        PRIMARY KEY (competition, number)
    ) WITHOUT ROWID;
INSERT INTO "pairings" VALUES(1,1,CAST('{"players":["bob","ann"],"round":1,"match":51,"reason":"win","scores":[1.0,0.0]}' AS BLOB));
INSERT INTO "pairings" VALUES(1,2,CAST('{"players":["ann","bob"],"round":2,"match":52,"reason":"win","scores":[1.0,0.0]}' AS BLOB));
INSERT INTO "pairings" VALUES(2,1,CAST('{"players":["dee","student1"],"round":1,"match":53,"reason":"win","scores":[1.0,0.0]}' AS BLOB));
INSERT INTO "pairings" VALUES(2,2,CAST('{"players":["student1","cy"],"round":2,"match":54,"reason":"win","scores":[1.0,0.0]}' AS BLOB));
INSERT INTO "pairings" VALUES(2,3,CAST('{"players":["cy","dee"],"round":3,"match":55}' AS BLOB));
CREATE TABLE played (player INTEGER, match INTEGER, PRIMARY KEY (player, match)) WITHOUT ROWID;
INSERT INTO "played" VALUES(1,1);
INSERT INTO "played" VALUES(1,5);
INSERT INTO "played" VALUES(1,9);
INSERT INTO "played" VALUES(1,13);
INSERT INTO "played" VALUES(1,16);
INSERT INTO "played" VALUES(1,50);
INSERT INTO "played" VALUES(1,51);
INSERT INTO "played" VALUES(1,52);
INSERT INTO "played" VALUES(2,2);
INSERT INTO "played" VALUES(2,6);
INSERT INTO "played" VALUES(2,10);
INSERT INTO "played" VALUES(2,14);
INSERT INTO "played" VALUES(2,17);
INSERT INTO "played" VALUES(2,50);
INSERT INTO "played" VALUES(2,51);
INSERT INTO "played" VALUES(2,52);
INSERT INTO "played" VALUES(3,3);
INSERT INTO "played" VALUES(3,7);
INSERT INTO "played" VALUES(3,11);
INSERT INTO "played" VALUES(3,15);
INSERT INTO "played" VALUES(3,18);
INSERT INTO "played" VALUES(3,54);
INSERT INTO "played" VALUES(4,4);
INSERT INTO "played" VALUES(4,8);
INSERT INTO "played" VALUES(4,12);
INSERT INTO "played" VALUES(4,19);
INSERT INTO "played" VALUES(4,53);
INSERT INTO "played" VALUES(5,1);
INSERT INTO "played" VALUES(5,2);
INSERT INTO "played" VALUES(5,3);
INSERT INTO "played" VALUES(5,4);
INSERT INTO "played" VALUES(5,5);
INSERT INTO "played" VALUES(5,6);
INSERT INTO "played" VALUES(5,7);
INSERT INTO "played" VALUES(5,8);
INSERT INTO "played" VALUES(5,9);
INSERT INTO "played" VALUES(5,10);
INSERT INTO "played" VALUES(5,11);
INSERT INTO "played" VALUES(5,12);
INSERT INTO "played" VALUES(5,13);
INSERT INTO "played" VALUES(5,14);
INSERT INTO "played" VALUES(5,15);
INSERT INTO "played" VALUES(6,16);
INSERT INTO "played" VALUES(6,17);
INSERT INTO "played" VALUES(6,18);
INSERT INTO "played" VALUES(6,19);
INSERT INTO "played" VALUES(7,20);
INSERT INTO "played" VALUES(7,21);
INSERT INTO "played" VALUES(7,22);
INSERT INTO "played" VALUES(7,23);
INSERT INTO "played" VALUES(7,24);
INSERT INTO "played" VALUES(7,25);
INSERT INTO "played" VALUES(7,26);
INSERT INTO "played" VALUES(7,27);
INSERT INTO "played" VALUES(7,28);
INSERT INTO "played" VALUES(7,29);
INSERT INTO "played" VALUES(7,30);
INSERT INTO "played" VALUES(7,31);
INSERT INTO "played" VALUES(7,32);
INSERT INTO "played" VALUES(7,33);
INSERT INTO "played" VALUES(7,34);
INSERT INTO "played" VALUES(7,35);
INSERT INTO "played" VALUES(7,36);
INSERT INTO "played" VALUES(7,37);
INSERT INTO "played" VALUES(7,38);
INSERT INTO "played" VALUES(7,39);
INSERT INTO "played" VALUES(7,40);
INSERT INTO "played" VALUES(7,41);
INSERT INTO "played" VALUES(7,42);
INSERT INTO "played" VALUES(7,43);
INSERT INTO "played" VALUES(7,44);
INSERT INTO "played" VALUES(7,45);
INSERT INTO "played" VALUES(7,46);
INSERT INTO "played" VALUES(7,47);
INSERT INTO "played" VALUES(7,48);
INSERT INTO "played" VALUES(7,49);
INSERT INTO "played" VALUES(8,20);
INSERT INTO "played" VALUES(8,21);
INSERT INTO "played" VALUES(8,22);
INSERT INTO "played" VALUES(8,23);
INSERT INTO "played" VALUES(8,24);
INSERT INTO "played" VALUES(8,25);
INSERT INTO "played" VALUES(8,26);
INSERT INTO "played" VALUES(8,27);
INSERT INTO "played" VALUES(8,28);
INSERT INTO "played" VALUES(8,29);
INSERT INTO "played" VALUES(8,30);
INSERT INTO "played" VALUES(8,31);
INSERT INTO "played" VALUES(8,32);
INSERT INTO "played" VALUES(8,33);
INSERT INTO "played" VALUES(8,34);
INSERT INTO "played" VALUES(8,35);
INSERT INTO "played" VALUES(8,36);
INSERT INTO "played" VALUES(8,37);
INSERT INTO "played" VALUES(8,38);
INSERT INTO "played" VALUES(8,39);
INSERT INTO "played" VALUES(8,40);
INSERT INTO "played" VALUES(8,41);
INSERT INTO "played" VALUES(8,42);
INSERT INTO "played" VALUES(8,43);
INSERT INTO "played" VALUES(8,44);
INSERT INTO "played" VALUES(8,45);
INSERT INTO "played" VALUES(8,46);
INSERT INTO "played" VALUES(8,47);
INSERT INTO "played" VALUES(8,48);
INSERT INTO "played" VALUES(8,49);
INSERT INTO "played" VALUES(13,53);
INSERT INTO "played" VALUES(13,54);
CREATE TABLE ratings (
        player INTEGER,
        game TEXT,
        rating INTEGER NOT NULL,
        games INTEGER NOT NULL,
        mu REAL NOT NULL,
        sigma REAL NOT NULL,
        PRIMARY KEY (player, game)
    ) WITHOUT ROWID;
INSERT INTO "ratings" VALUES(1,'chess',1583,1,27.635389493140497,8.0659014135436795);
INSERT INTO "ratings" VALUES(1,'connect4',1473,5,20.269875424278506,7.1321827828467432);
INSERT INTO "ratings" VALUES(2,'chess',1456,1,22.364610506859503,8.0659014135436795);
INSERT INTO "ratings" VALUES(2,'connect4',1478,5,20.336895229588318,7.0852130088636898);
INSERT INTO "ratings" VALUES(3,'connect4',1590,5,24.909599338005062,7.0495903703799776);
INSERT INTO "ratings" VALUES(4,'connect4',1518,4,22.72588180010759,7.3247016773446614);
INSERT INTO "ratings" VALUES(5,'connect4',1785,15,29.574555959876829,5.9042747717059783);
INSERT INTO "ratings" VALUES(6,'connect4',1775,4,33.347710868535764,7.3010247127555159);
INSERT INTO "ratings" VALUES(7,'connect4',1803,30,25.0,4.1219170308569799);
INSERT INTO "ratings" VALUES(8,'connect4',1803,30,25.0,4.1219170308569799);
CREATE TABLE rc_files (player INTEGER, game TEXT, contents TEXT, PRIMARY KEY (player, game));
INSERT INTO "rc_files" VALUES(18,'connect4','# Zoë''s options
show_more = false
');
CREATE TABLE reports (id INTEGER PRIMARY KEY, record BLOB NOT NULL);
INSERT INTO "reports" VALUES(1,CAST('{"time":1799413813.857762,"by":"guest","player":"muted","player_id":17,"reason":"Spam","chat":[{"time":1799413813.857,"player":"muted","match":null,"text":"Cheap watches!"}]}' AS BLOB));
CREATE TABLE rooms (
        match INTEGER PRIMARY KEY,
        archived INTEGER NOT NULL,  -- events up to this one have moved from journal to history
        record BLOB NOT NULL
    );
INSERT INTO "rooms" VALUES(55,0,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"cbdbced4435d3c8f","name":"Tic-tac-toe round robin","clock":{"move_seconds":3600.0},"arranged":true,"pairing":[2,3]},"members":[[[3,"cy",true,null],true,true,{}],[[4,"dee",true,null],true,true,{}]],"seed":"fkKn1FL8eu3+tOjPjzkgyPEpV+bDFOfx5LvhEJYZhI4="}' AS BLOB));
INSERT INTO "rooms" VALUES(56,0,CAST('{"settings":{"game":"chess","options":{},"invite":"e9ef536d43a93ff1","clock":{"seconds":900.0,"increment":30.0},"rated":true},"members":[[[1,"ann",true,null],false,true,{}],[[2,"bob",true,null],true,true,{}]],"seed":"nDAhe59D61AfATVSILKdEP8o7C78mip4mayJjH+Wv80="}' AS BLOB));
INSERT INTO "rooms" VALUES(57,0,CAST('{"settings":{"game":"connect4","options":{},"invite":"739e0f983afd415f","clock":{"move_seconds":600.0}},"members":[[[14,"guest",false,null],false,true,{}],[[11,"oscar",true,null],true,true,{}]],"seed":"SsJpudHU/zdK7eedTFgW3/CdiWHCH/hstpFsr3KnLqI="}' AS BLOB));
INSERT INTO "rooms" VALUES(58,0,CAST('{"settings":{"game":"tic-tac-toe","options":{},"invite":"e8db0cf8693513f0","private":true},"members":[[[14,"guest",false,null],false,true,{}],[[12,"оscar",true,null],true,true,{}]],"seed":"2aSu5gkIrt3zLWGhidWE9DgXa4zjNpJdQhLGpGFzZ6w="}' AS BLOB));
INSERT INTO "rooms" VALUES(59,0,CAST('{"settings":{"game":"battleship","options":{},"invite":"be1b7c234f65528c"},"members":[[[2,"bob",true,null],false,true,{}],[[14,"guest",false,null],true,true,{}]],"seed":"dMhy2MPynn5i2FAhE75Wy5VwSz4mfBD/omsQDza6ZXg="}' AS BLOB));
INSERT INTO "rooms" VALUES(60,0,CAST('{"settings":{"game":"reversi","options":{},"invite":"bbea27be7d811f89"},"members":[[[5,"veteran",true,null],false,true,{}],[[20,"bot:random",false,"random"],true,true,{}]],"seed":"R2jeYCLuC/Q4cv7c3z7+HWg4k01daWh6Ui5/ADjx/7c="}' AS BLOB));
INSERT INTO "rooms" VALUES(61,13,CAST('{"settings":{"game":"tabletop","options":{},"invite":"5d7ba2a63179020c"},"members":[[[10,"gm",true,null],false,true,{}],[[1,"ann",true,null],false,true,{}],[[14,"guest",false,null],false,true,{}]],"seed":"EiLMpB0HiaY/ttVJ1CQXl/oMZja8+P1o+vuQbLDXRhk=","snapshot":{"seq":13,"at":1.377,"version":1,"saved":{"shelves":{"maps":{"7020bf12-85ea-4085-96aa-d2190f75d5ae":{"id":"7020bf12-85ea-4085-96aa-d2190f75d5ae","hidden":false,"name":"Crypt","width":1000,"height":600,"scale":1,"x":0,"y":0,"zoom":1,"image":"/img/61/815936c7f500eb00f475a964830c649c.jpg","gridSize":50.0,"gridOffsetX":0,"gridOffsetY":0,"gridScale":5,"gridUnits":"ft","gridColor":"#000000","gridOpacity":0.3,"gridVisible":true,"gridType":"square","gridStyle":"solid","gridSnap":false,"lineOfSight":true,"losDaylight":0.0,"losVisionLimit":-1,"fogOfWar":true,"fogExploration":false,"weatherType":"none","weatherIntensity":1}},"7020bf12-85ea-4085-96aa-d2190f75d5ae/walls":{"2e07acdb04070":{"id":"2e07acdb04070","hidden":false,"data":[500.0,0.0,500.0,200.0],"type":"normal"},"f1e97ae2877c1":{"id":"f1e97ae2877c1","hidden":false,"data":[500.0,300.0,500.0,600.0],"type":"normal"},"d0c3b2d6fafd2":{"id":"d0c3b2d6fafd2","hidden":false,"data":[500.0,200.0,500.0,300.0],"type":"door","door":"closed"},"ef31b65d-41a5-4125-b0c6-14f0837f5944":{"id":"ef31b65d-41a5-4125-b0c6-14f0837f5944","hidden":false,"data":[700,400,800,400],"type":"secretDoor","door":"closed"}},"7020bf12-85ea-4085-96aa-d2190f75d5ae/lights":{"fe62f931a4890":{"id":"fe62f931a4890","hidden":false,"x":200.0,"y":200.0,"moves":0,"locked":false,"enabled":true,"radiusMin":15.0,"radiusMax":30.0,"color":"#eccd8b","opacity":0.3,"alwaysVisible":false}},"7020bf12-85ea-4085-96aa-d2190f75d5ae/tokens":{"ann":{"id":"ann","hidden":false,"notes":"SECRET note","x":275,"y":275,"moves":0,"locked":false,"name":"Ann","role":"friendly","owner":1,"width":1,"height":1,"scale":1,"rotation":0,"elevation":0,"style":"circle","vision":{"enabled":true,"light":true,"lightRadiusMin":20,"lightRadiusMax":40,"lightColor":"#ffffff","lightOpacity":0.5,"dark":false,"darkRadiusMin":0,"darkRadiusMax":60},"auras":[]},"bob":{"id":"bob","hidden":false,"x":125,"y":75,"moves":0,"locked":false,"name":"Bob","role":"friendly","owner":2,"width":1,"height":1,"scale":1,"rotation":0,"elevation":0,"style":"circle","auras":[]},"orc":{"id":"orc","hidden":false,"x":725,"y":225,"moves":0,"locked":false,"name":"Orc","role":"hostile","width":1,"height":1,"scale":1,"rotation":0,"elevation":0,"style":"circle","auras":[]},"SECRET-spy":{"id":"SECRET-spy","hidden":true,"x":325,"y":275,"moves":0,"locked":false,"name":"Token","role":"hostile","width":1,"height":1,"scale":1,"rotation":0,"elevation":0,"style":"circle","auras":[]}},"7020bf12-85ea-4085-96aa-d2190f75d5ae/fog":{"37e59ad9-b04a-4e28-bd82-3ea13f159089":{"id":"37e59ad9-b04a-4e28-bd82-3ea13f159089","data":[0,0,800,0,800,600,0,600],"covers":false},"b2159f4c-da5c-4a78-8293-4e26ecb07bcd":{"id":"b2159f4c-da5c-4a78-8293-4e26ecb07bcd","data":[0,500,100,500,0,600],"covers":true}},"combatants":{"combatant0":{"id":"combatant0","hidden":false,"name":"Combatant","initiative":20,"data":{},"attributes":{},"modifiers":[],"effects":[],"bloodied":false,"defeated":false,"tokenId":"ann"},"combatant1":{"id":"combatant1","hidden":false,"name":"Combatant","initiative":19,"data":{},"attributes":{},"modifiers":[],"effects":[],"bloodied":false,"defeated":false,"tokenId":"bob"},"combatant2":{"id":"combatant2","hidden":false,"name":"Combatant","initiative":18,"data":{},"attributes":{},"modifiers":[],"effects":[],"bloodied":false,"defeated":false,"tokenId":"orc"},"combatant3":{"id":"combatant3","hidden":false,"name":"Combatant","initiative":17,"data":{},"attributes":{},"modifiers":[],"effects":[],"bloodied":false,"defeated":false,"tokenId":"SECRET-spy"}}},"bytes":2934,"map":"7020bf12-85ea-4085-96aa-d2190f75d5ae","screen":{"interaction":"token","sharedVision":"always","tableTopMode":false,"scrollLock":false,"width":1920,"height":1080,"overlayHandoutStyle":"paper","combatLabels":false},"combat":{"started":true,"round":1,"combatantId":"combatant0"},"paused":false,"owner":0},"players":["gm","ann","guest"],"turn":[],"out_at":{},"last_acted":{"0":13},"deadlines":{}},"keys":[{"id":1,"hash":"da2f25091cecabd3b83eb3e96b5e4ae86bbeceaf29a586c9272eb0477439c233","seat":1,"is_display":false,"label":"tablet"}]}' AS BLOB));
INSERT INTO "rooms" VALUES(62,8,CAST('{"settings":{"game":"score-race","options":{"countdown":0.0,"loading":15,"racing":3600},"invite":"e9905ff0300ec3d8"},"members":[[[4,"dee",true,null],false,true,{}],[[14,"guest",false,null],false,true,{}]],"seed":"KFT0JvKkIqDlIIWLwE4matKCDjB+RAuIxNcROFpjnXQ=","snapshot":{"seq":8,"at":1.025,"version":1,"saved":["racing",{"name":"Etude","difficulty":0,"level":12,"ids":{}},0,0,false,[{"seat":0,"level":12,"ready":false,"hard":false,"mirror":false,"lacks_piece":false,"racing":true,"loaded":true,"result":null},{"seat":1,"level":0,"ready":false,"hard":false,"mirror":false,"lacks_piece":false,"racing":true,"loaded":true,"result":null}]],"players":["dee","guest"],"turn":[],"out_at":{},"last_acted":{"0":6,"1":7},"deadlines":{"racing":3601.005}}}' AS BLOB));
INSERT INTO "rooms" VALUES(63,0,CAST('{"settings":{"game":"reversi","options":{},"invite":"bb6143991ac12a23","name":"Club night","password_hash":"$argon2id$v=19$m=19456,t=2,p=1$bjivsRYfmbbdr/SBIhwQ6w$LiNP07q9WGeSiPqaD3TDEpk+Aj2JzIXe/x7W1IzAXJ4"},"members":[[[11,"oscar",true,null],false,true,{}]]}' AS BLOB));
INSERT INTO "rooms" VALUES(64,0,CAST('{"settings":{"game":"chess","options":{},"invite":"51ffb43ec77e7ada","offer":{"by":[6,"unbeaten",true,null],"lineup":[6,5],"rematch_of":null}},"members":[[[6,"unbeaten",true,null],true,true,{}]],"expected":[5]}' AS BLOB));
CREATE TABLE sanctions (kind TEXT, key TEXT, record BLOB NOT NULL, PRIMARY KEY (kind, key));
INSERT INTO "sanctions" VALUES('mute','muted',CAST('{"kind":"mute","target":"muted","until":null,"reason":"Spam","by":"moderator"}' AS BLOB));
INSERT INTO "sanctions" VALUES('ban','spammer',CAST('{"kind":"ban","target":"spammer","until":null,"reason":"Spam","by":"the operator"}' AS BLOB));
INSERT INTO "sanctions" VALUES('ban','192.0.2.0/24',CAST('{"kind":"ban","target":"192.0.2.0/24","until":null,"reason":"Abuse","by":"the operator"}' AS BLOB));
CREATE TABLE sessions (player INTEGER PRIMARY KEY, record BLOB NOT NULL);
INSERT INTO "sessions" VALUES(1,CAST('{"player":[1,"ann",true,null],"token_hash":"f3c0892cf5221a5344084aa8e8e4351a58e5480a7da9f848254d79c1e7d50b50","credential":2,"ignored":[[7,"drawer1",true,null]]}' AS BLOB));
INSERT INTO "sessions" VALUES(2,CAST('{"player":[2,"bob",true,null],"token_hash":"75634f6dceb841b44236a3dbd5989539fa3ac90052ec58b317c199278a64509a","credential":0}' AS BLOB));
INSERT INTO "sessions" VALUES(3,CAST('{"player":[3,"cy",true,null],"token_hash":"8a68c870b6328bbcb769438faf07238abb3b16aa3d97085094f41368bee5f7f3","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(4,CAST('{"player":[4,"dee",true,null],"token_hash":"45d64f32f805be7375dcd312474a5a002b20a57c9f8e6b5aef3e66d79acdcc46","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(5,CAST('{"player":[5,"veteran",true,null],"token_hash":"06e62cc6f5eb4c6b0fd9b8724fcd42a0660b7b691e346dc66b3f40eabaee6785","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(6,CAST('{"player":[6,"unbeaten",true,null],"token_hash":"fb38b0e8b490ff6f9229bb2dacf483cb934cbb294aefccd2d6e60206f3e47196","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(7,CAST('{"player":[7,"drawer1",true,null],"token_hash":"7aa34f98845abd8c60f167237c551067bcd6d4133280f5865b5baea7163e5a8d","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(8,CAST('{"player":[8,"drawer2",true,null],"token_hash":"3df8f98184080f1de1a555249e7697732d0e54fc5ca4e5a7c202c8c26d7fd98c","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(9,CAST('{"player":[9,"moderator",true,null],"token_hash":"1d983c845f4dfbbe580f1d36a73a0a5d200c57d78060ad67378a267653346f75","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(10,CAST('{"player":[10,"gm",true,null],"token_hash":"9a7103fe5e08029122dca32ef82478881e0926effd28f3243b6f17c51aabda39","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(11,CAST('{"player":[11,"oscar",true,null],"token_hash":"d1ba6d1f5ada8351530c1cee8458f5e4d78d74db41ee7b5f9261af37ed3ff48c","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(12,CAST('{"player":[12,"оscar",true,null],"token_hash":"29c03295dd2d3e13f7ea6240a525e17580753913bd9313d2259a8ad8201f6325","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(13,CAST('{"player":[13,"student1",true,null],"token_hash":"6cded7972cca3c4efd62f0e8af69d718ad918262c7bc6b94138ff0c5f4dc6467","credential":1}' AS BLOB));
INSERT INTO "sessions" VALUES(14,CAST('{"player":[14,"guest",false,null],"token_hash":"6cb9150401277dd470d22c3b75f5a90bf6d171dc00ada60dd5027d465be8631b","relay_classes":["CHESS"]}' AS BLOB));
INSERT INTO "sessions" VALUES(15,CAST('{"player":[15,"spectator",false,null],"token_hash":"813180176783b2986f12d430d97cdc6bd93965426ef3809b6f9a2145f6ffd623","watching":["m56"]}' AS BLOB));
INSERT INTO "sessions" VALUES(16,CAST('{"player":[16,"absent",false,null],"token_hash":"4ad02ed8372e45705dd7f77988f2fa17b16929d6c43fa7845651c748b1013fa5"}' AS BLOB));
INSERT INTO "sessions" VALUES(17,CAST('{"player":[17,"muted",false,null],"token_hash":"a22c3e3cbc91930ce688f71857ea824d39bb03fa06ff3370d0d3f110b5f2142b"}' AS BLOB));
INSERT INTO "sessions" VALUES(18,CAST('{"player":[18,"crawler",true,null],"token_hash":"8d480d24594f5cb9d67bf093e630d36b668385160300084dae24e78c60b66188","credential":0}' AS BLOB));
INSERT INTO "sessions" VALUES(19,CAST('{"player":[19,"cy:19",false,null],"token_hash":"2e8ae3a31f6358858d143e15f968014362eda3b693c3188c11d1901750b37696","watching":["m56"]}' AS BLOB));
CREATE TABLE trial (filler BLOB);
CREATE TABLE unseen (match INTEGER, player INTEGER, PRIMARY KEY (match, player)) WITHOUT ROWID;
INSERT INTO "unseen" VALUES(49,7);
INSERT INTO "unseen" VALUES(49,8);
INSERT INTO "unseen" VALUES(54,13);
INSERT INTO "unseen" VALUES(65,14);
INSERT INTO "unseen" VALUES(65,16);
CREATE INDEX oldest_finished ON finished (ended);
CREATE INDEX leaders ON ratings (game, rating DESC, player, games);
CREATE INDEX running_competitions ON competitions (id) WHERE is_running;
COMMIT;
