"""A game that is small enough to check every move of the generic tree search."""

from gamesrv.api import Game
from gamesrv.games import tictactoe


class MctsTicTacToe(tictactoe.TicTacToe):
    """Tic-tac-toe without its own bot."""

    name = "tic-tac-toe"
    board_module = None
    bot = vars(Game)["bot"]
