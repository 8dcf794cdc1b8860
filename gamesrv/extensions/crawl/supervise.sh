# Runs one game, and stops it when the server closes descriptor 3 or is killed.
# Arguments: the player's directory, a temporary directory to delete on exit, then the command.
player_directory=$1 temp_directory=$2
shift 2
trap '' HUP

# The player's previous game may still be saving.
exec 5<"$player_directory" 4<&0
flock 5
if [ "$(du -sm "$player_directory" | cut -f 1)" -gt 256 ]; then
    echo "$player_directory holds more than 256 MiB" >&2
    exit 1
fi

"$@" <&4 3<&- 4<&- 5<&- &
game_pid=$!
# The server detects the game's exit by the end of file on descriptor 2.
exec 2>/dev/null
read -r _ <&3

# SIGHUP makes the game save and exit. It is repeated, because the game misses an early one.
start_time=$(date +%s) signal_time=0
while kill -0 $game_pid; do
    now=$(date +%s)
    [ "$now" -ne "$signal_time" ] && kill -HUP 0
    # On its first start the game builds caches and ignores SIGHUP. SIGKILL could corrupt its save.
    [ -e "$temp_directory/started" ] && timeout=10 || timeout=60
    [ $((now - start_time)) -gt $timeout ] && kill -KILL $game_pid
    signal_time=$now
    sleep 0.02
done
rm -rf "$temp_directory"
wait $game_pid
