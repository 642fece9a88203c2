"""Answers every SRV question with the controller, and knows no other name."""
import socket
import struct

SRV = 33
CONTROLLER = struct.pack("!3H", 10, 0, 6817) + b"\3ctl\0"

server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 53))
while True:
    query, client = server.recvfrom(512)
    question = query[12 : query.index(0, 12) + 5]
    known = struct.unpack("!H", question[-4:-2])[0] == SRV
    reply = query[:2] + struct.pack("!5H", 0x8580 if known else 0x8583, 1, known, 0, 0) + question
    if known:
        reply += struct.pack("!3HIH", 0xC00C, SRV, 1, 60, len(CONTROLLER)) + CONTROLLER
    server.sendto(reply, client)
