"""Balances an inverted pendulum by remote control, with nothing but Python's standard library.

    python3 balance.py              if `jostle` is on the PATH
    python3 balance.py npx jostle   or give the command that starts it
"""
import json
import pathlib
import subprocess
import sys

SCENE = pathlib.Path(__file__).with_name("inverted-pendulum.jostle")
SECONDS = 10


class Jostle:
    """JSON-RPC 2.0 with `jostle rpc`: one message on each line."""

    def __init__(self, command):
        self.process = subprocess.Popen([*command, "rpc"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        self.last_id = 0
        self.updates = []

    def call(self, method, **params):
        self.last_id += 1
        request = {"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params}
        print(json.dumps(request), file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            message = json.loads(line)
            if "error" in message:
                raise RuntimeError(message["error"]["message"])
            if "result" in message:
                return message["result"]
            self.updates.append(message["params"])
        raise RuntimeError("jostle has stopped")

    def close(self):
        self.process.stdin.close()
        self.process.wait()


def push(cart, pole):
    """Newtons. It drives the cart under the pole, and leans the pole towards the middle."""
    return -90 * pole["angle"] - 28 * pole["spin"] + 4 * cart["position"][0] + 8 * cart["velocity"][0]


def main():
    jostle = Jostle(sys.argv[1:] or ["jostle"])
    jostle.call("load", scene=json.loads(SCENE.read_text(encoding="utf-8")))
    ids = {entity.get("name"): entity["id"] for entity in jostle.call("scene")["entities"]}
    jostle.call("edit", edit={"type": "remove", "ids": [ids["autopilot"]]})
    jostle.call("subscribe", ids=[ids["cart"], ids["pole"]])
    time = 0
    while time < SECONDS:
        jostle.call("step")
        update = jostle.updates.pop()
        time, (cart, pole) = update["time"], update["entities"]
        jostle.call("applyForce", id=cart["id"], force=[push(cart, pole), 0])
    jostle.close()
    print(json.dumps({"time": time, "angle": pole["angle"], "position": cart["position"][0]}))


if __name__ == "__main__":
    main()
