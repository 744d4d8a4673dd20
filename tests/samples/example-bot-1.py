"""Plays either game at random. Usage: python example_bot.py GAME ssh -p 2222 bot@HOST"""

import json
import random
import subprocess
import sys

game, *ssh = sys.argv[1:]
link = subprocess.Popen([*ssh, "json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def send(kind, **fields):
    print(json.dumps({"type": kind, **fields}), file=link.stdin, flush=True)


send("new", game=game, options={})
for kind in ("add_bot", "add_bot", "start"):
    send(kind)
waiting = set()
for message in map(json.loads, link.stdout):
    if message["type"] == "error":
        print("Refused:", message["message"], file=sys.stderr)
    elif message["type"] == "state":
        before, waiting = waiting, set(message["waiting"])
        # When several move at once the list only shrinks, and our answer is already on its way.
        if message["seat"] in waiting and not waiting < before:
            send("act", action=random.choice(message["actions"]))
        elif message["winners"]:
            print("Winners:", message["winners"])
            link.stdin.close()
