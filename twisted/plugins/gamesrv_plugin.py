from twisted.application.service import ServiceMaker

gamesrv = ServiceMaker("gamesrv", "gamesrv.service.tap", "A multiplayer game server.", "gamesrv")
