"""The damaged rows that have been detected. They stay in the database until they are replaced."""

from twisted.logger import Logger

log = Logger(namespace="gamesrv.store")


class DamageLog:
    def __init__(self) -> None:
        self.rows: dict[str, bool] = {}
        """Maps each row, as a table name and an SQL condition, to whether it has lost data."""

    def report(self, row: str, *, is_data_lost: bool = True) -> None:
        """Log `row` only the first time, because a client can repeat a request without limit."""
        if row in self.rows:
            return
        self.rows[row] = is_data_lost
        if is_data_lost:
            log.error("Damaged row, which is not used: {row}", row=row)
        else:
            log.warn("Damaged row, from which no data is lost: {row}", row=row)
