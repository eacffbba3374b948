"""Drops a file on a window as a file manager does: by XDND, version 5, through Xlib."""
import ctypes
from ctypes import POINTER, Structure, Union, byref, c_char_p, c_int, c_long, c_ulong, c_void_p

CLIENT_MESSAGE, SELECTION_REQUEST, SELECTION_NOTIFY = 33, 30, 31
HEAD = [("type", c_int), ("serial", c_ulong), ("sent", c_int), ("display", c_void_p)]


def words(*names):
    return [(name, c_ulong) for name in names]


class Message(Structure):
    _fields_ = HEAD + words("window", "kind") + [("format", c_int), ("data", c_long * 5)]


class Request(Structure):
    _fields_ = HEAD + words("owner", "requestor", "selection", "target", "property", "time")


class Answer(Structure):
    _fields_ = HEAD + words("requestor", "selection", "target", "property", "time")


class Event(Union):
    _fields_ = [("message", Message), ("request", Request), ("answer", Answer),
                ("room", c_long * 24)]


def load_xlib():
    x = ctypes.CDLL("libX11.so.6")
    for name, result, *arguments in [
            ("XOpenDisplay", c_void_p, c_char_p),
            ("XCloseDisplay", c_int, c_void_p),
            ("XDefaultRootWindow", c_ulong, c_void_p),
            ("XCreateSimpleWindow", c_ulong, c_void_p, c_ulong, *[c_int] * 5, c_ulong, c_ulong),
            ("XInternAtom", c_ulong, c_void_p, c_char_p, c_int),
            ("XSetSelectionOwner", c_int, c_void_p, c_ulong, c_ulong, c_ulong),
            ("XSendEvent", c_int, c_void_p, c_ulong, c_int, c_long, POINTER(Event)),
            ("XCheckTypedEvent", c_int, c_void_p, c_int, POINTER(Event)),
            ("XChangeProperty", c_int, c_void_p, *[c_ulong] * 3, c_int, c_int, c_char_p, c_int)]:
        getattr(x, name).restype, getattr(x, name).argtypes = result, arguments
    return x


def drop(viewer, path):
    x, target, event = load_xlib(), int(viewer.window), Event()
    display = x.XOpenDisplay(viewer.desktop.display.encode())
    source = x.XCreateSimpleWindow(display, x.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)

    def atom(name):
        return x.XInternAtom(display, name.encode(), 0)

    def tell(kind, *data):
        message = Message(CLIENT_MESSAGE, window=target, kind=atom(kind), format=32,
                          data=(source, *data))
        x.XSendEvent(display, target, 0, 0, byref(Event(message=message)))

    def is_finished():
        return (x.XCheckTypedEvent(display, CLIENT_MESSAGE, byref(event))
                and event.message.kind == atom("XdndFinished"))

    x.XSetSelectionOwner(display, atom("XdndSelection"), source, 0)
    tell("XdndEnter", 5 << 24, atom("text/uri-list"))
    tell("XdndPosition", 0, 0, 0, atom("XdndActionCopy"))
    tell("XdndDrop")
    viewer.until("its request for the file",
                 lambda: x.XCheckTypedEvent(display, SELECTION_REQUEST, byref(event)))
    asked, uris = event.request, (path.as_uri() + "\r\n").encode()
    x.XChangeProperty(display, asked.requestor, asked.property, asked.target, 8, 0, uris, len(uris))
    answer = Answer(SELECTION_NOTIFY, requestor=asked.requestor, selection=asked.selection,
                    target=asked.target, property=asked.property, time=asked.time)
    x.XSendEvent(display, asked.requestor, 0, 0, byref(Event(answer=answer)))
    viewer.until("the drop's end", is_finished)
    x.XCloseDisplay(display)
