"""A hub with Pybricks, behind bleak. It runs the agent's source on imitation `pybricks` modules."""

import asyncio
import builtins
import struct
import threading
from importlib.resources import files
from queue import Empty, SimpleQueue
from types import SimpleNamespace

from robokit.robots import chassis
from robokit.robots.pybricks.bluetooth import compiled_agent
from tests.robots.standin.rig import Rig

SERVICE = "c5f50001-8280-46da-89f4-6d8051e4aeef"
AGENT = compile((files("robokit.robots.pybricks") / "agent.py").read_text("utf-8"), "agent", "exec")
TORQUES = {"small motor": 50, "medium motor": 199, "large motor": 560}
COLOURS = ("black", "blue", "green", "yellow", "red", "white")
NO_DEVICE = 19


class Spike(Rig):
    standard_ports = {  # noqa: RUF012
        "A": "colour sensor",
        "B": "ultrasonic sensor",
        "C": "medium motor",
        "D": "medium motor",
        "E": "large motor",
        "F": "touch sensor",
    }
    wheels, wheel_signs, gripper, pen = "CD", (-1, 1), "E", "F"
    # The physics has the EV3's driving base.
    usual_settings = (("track_cm", chassis.TRACK),)
    has_speaker = in_range = True
    firmware = "4.0.1"

    def __init__(self, time, *arguments, **options):
        self.name, self.radio_address = f"Hub {len(time.rigs)}", f"5A:00:00:00:00:0{len(time.rigs)}"
        super().__init__(time, *arguments, **options)
        self.address = f"pybricks:{self.name}"
        self.client, self.program, self.sounding, self.notes = None, None, False, []

    def cut(self):
        self.in_range = False
        self.client.drop()

    def mend(self):
        self.in_range = True

    def close(self):
        super().close()
        if self.program:
            self.program.stop()


class Program:
    """The agent, in a thread. It sleeps between orders unless its own timers could matter."""

    def __init__(self, hub):
        self.hub, self.orders, self.order = hub, SimpleQueue(), None
        self.takes_ctrl_c, self.unread = True, b""
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def stop(self):
        self.orders.put(None)
        self._thread.join()

    def _run(self):
        modules = _modules(self.hub, self)
        given = {"print": self.print, "__import__": lambda name, *_: modules[name]}
        try:
            exec(AGENT, {"__builtins__": vars(builtins) | given})
        except SystemExit:
            pass
        finally:
            for motor in self.hub.motors.values():
                motor.stop()
            self.hub.program, self.hub.sounding = None, False

    def poll(self, milliseconds):
        hub = self.hub
        while True:
            try:
                order = self.orders.get(timeout=milliseconds / 1000)
            except Empty:
                if hub.sounding or not hub.client:
                    return False
                continue
            if order is None:
                raise SystemExit
            assert not (self.takes_ctrl_c and 3 in order)
            if hub.order_arrives():
                self.unread = order
                return True

    def read(self, count):
        assert count == len(self.unread)
        return self.unread

    def print(self, line):
        if self.hub.answer_arrives() and (client := self.hub.client):
            client.say(line.encode() + b"\r\n")


def _modules(hub, program):
    class Device:
        def __init__(self, port):
            self.port, self._motor = port, hub.motors.get(port)
            self.check()

        def check(self):
            if hub.sensors.get(self.port) != self.name:
                raise OSError(NO_DEVICE)

        def sense(self, reading):
            self.check()
            return hub.world.sense(reading)

    class Motor(Device):
        def check(self):
            if self._motor is None or hub.motors.get(self.port) is not self._motor:
                raise OSError(NO_DEVICE)
            return self._motor

        control = property(lambda self: self)

        def limits(self, acceleration=None):
            return 1000, acceleration, TORQUES[self.check().name]

        def angle(self):
            return round(self.check().degrees)

        def run_time(self, speed, milliseconds, then, wait):
            assert (then, wait) == ("brake", False)
            self.check().run(speed, milliseconds / 1000)

        def brake(self):
            self.check().stop()

    class ColorSensor(Device):
        name = "colour sensor"

        def detectable_colors(self, colours):
            assert set(colours) == set(COLOURS)

        def color(self):
            return self.sense("colour").replace("brown", "red")

        def reflection(self):
            return self.sense("reflection")

    class UltrasonicSensor(Device):
        name = "ultrasonic sensor"

        def distance(self):
            return min(2000, round(self.sense("distance") * 10))

    class ForceSensor(Device):
        name = "touch sensor"

        def touched(self):
            return self.sense("touching")

    def beep(hertz, milliseconds):
        assert milliseconds <= 0
        hub.sounding = bool(hertz)
        hub.notes += [hertz] * (hertz > 1)

    def colour(*hsv):
        return hsv

    vars(colour).update({name.upper(): name for name in COLOURS})
    this_hub = SimpleNamespace(
        battery=SimpleNamespace(voltage=lambda: round(hub.volts * 1000)),
        imu=SimpleNamespace(heading=lambda: hub.world.sense("heading") - 400.0),
        light=SimpleNamespace(on=lambda hsv: setattr(hub, "lights", hsv)),
        **{"speaker": SimpleNamespace(beep=beep)} if hub.has_speaker else {},
    )
    ports = SimpleNamespace(**{letter: letter for letter in "ABCDEF"})
    watch = SimpleNamespace(time=lambda: round(hub.time.now() * 1000))
    polling = SimpleNamespace(register=lambda stream: None, poll=program.poll)
    devices = (Motor, ColorSensor, UltrasonicSensor, ForceSensor)
    modules = {
        "micropython": {"kbd_intr": lambda code: setattr(program, "takes_ctrl_c", code == 3)},
        "pybricks.hubs": {"ThisHub": lambda: this_hub},
        "pybricks.parameters": {
            "Color": colour,
            "Port": ports,
            "Stop": SimpleNamespace(BRAKE="brake"),
        },
        "pybricks.pupdevices": {device.__name__: device for device in devices},
        "pybricks.tools": {"StopWatch": lambda: watch},
        "uselect": {"poll": lambda: polling},
        "ustruct": vars(struct),
        "usys": {"stdin": SimpleNamespace(buffer=program)},
    }
    return {name: SimpleNamespace(**members) for name, members in modules.items()}


async def discover(time, seconds, return_adv, service_uuids):
    """Takes the place of `BleakScanner.discover`. A hub in use does not advertise."""
    hubs = (rig for rig in time.rigs if isinstance(rig, Spike) and rig.in_range)
    return {
        hub.radio_address: (
            SimpleNamespace(address=hub.radio_address, name=hub.name, hub=hub),
            SimpleNamespace(local_name=hub.name, service_uuids=[SERVICE]),
        )
        for hub in hubs
        if not (hub.client or hub.program)
    }


class Client:
    """Takes the place of `BleakClient`, with the smallest packets that Bluetooth allows."""

    def __init__(self, device, disconnected_callback):
        self._hub, self._on_disconnect = device.hub, disconnected_callback
        self._memory, self._size = bytearray(), 0

    async def connect(self):
        self._hub.client, self._loop = self, asyncio.get_running_loop()

    async def disconnect(self):
        self._hub.client = None
        self._on_disconnect(self)

    def drop(self):
        self._hub.client = None
        self._loop.call_soon_threadsafe(self._on_disconnect, self)

    async def read_gatt_char(self, uuid):
        return {
            "00002a26": self._hub.firmware.encode(),
            "00002a28": b"1.4.0",
            "00002a50": struct.pack("<BHHH", 1, 0x0397, 0x81, 0),
            "c5f50003": struct.pack("<HII", 20, 0b10, 250_000),
        }[uuid[:8]]

    async def start_notify(self, uuid, callback):
        if uuid.startswith("c5f50002"):
            self._notify = callback

    def say(self, text):
        def notify():
            for start in range(0, len(text), 19):
                self._notify(0, b"\x01" + text[start : start + 19])

        self._loop.call_soon_threadsafe(notify)

    async def write_gatt_char(self, uuid, data, response):
        hub, command, rest = self._hub, data[0], bytes(data[1:])
        if hub.client is not self:
            raise OSError("not connected")
        assert uuid.startswith("c5f50002") and len(data) <= 20
        if command == 0 and hub.program:
            hub.program.stop()
        elif command == 1:
            assert self._memory[: self._size] == compiled_agent()
            hub.program = Program(hub)
        elif command == 3:
            self._size = int.from_bytes(rest, "little")
        elif command == 4:
            self._memory[int.from_bytes(rest[:4], "little") :] = rest[4:]
        elif command == 6 and hub.program:
            hub.program.orders.put(rest)
