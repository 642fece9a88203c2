"""A slow link: passes each connection on to port 22 of the address that it came to, and holds all data back.

Usage: delay.py PORT ROUND_TRIP_MILLISECONDS. Unlike the kernel's netem, it needs no module.
"""

import asyncio
import sys


async def carry(source, target, delay):
    clock = asyncio.get_running_loop()
    under_way = asyncio.Queue()

    async def deliver():
        while True:
            due, data = await under_way.get()
            await asyncio.sleep(due - clock.time())
            if not data:
                return target.close()
            target.write(data)

    delivery = asyncio.create_task(deliver())
    try:
        while data := await source.read(1 << 16):
            under_way.put_nowait((clock.time() + delay, data))
    except ConnectionError:
        pass
    under_way.put_nowait((clock.time() + delay, b""))
    await delivery


async def serve(port, delay):
    async def relay(from_client, to_client):
        from_host, to_host = await asyncio.open_connection(to_client.get_extra_info("sockname")[0], 22)
        await asyncio.gather(carry(from_client, to_host, delay), carry(from_host, to_client, delay))

    await (await asyncio.start_server(relay, "0.0.0.0", port)).serve_forever()


asyncio.run(serve(int(sys.argv[1]), int(sys.argv[2]) / 2000))
