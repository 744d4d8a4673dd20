"""A bot that plays either game at random, against two of the server's own.

Usage: python example_bot.py GAME ssh -p 2222 bot@HOST
"""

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
for message in map(json.loads, link.stdout):
    if message["type"] == "error":
        print(message["message"], file=sys.stderr)
    elif message.get("status") == "over":
        print("Winners:", message["winners"])
        break
    elif message["type"] == "state" and message["seat"] in message["waiting"]:
        send("act", action=random.choice(message["actions"]))
link.stdin.close()
