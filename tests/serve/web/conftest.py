import pytest

from tests.serve.web.clients import Site


@pytest.fixture
async def serve():
    """`site = await serve(gm)` starts a web server, and it is stopped when the test ends."""
    sites = []

    async def start(gm, **options):
        sites.append(await Site(gm).start(**options))
        return sites[-1]

    yield start
    for site in sites:
        for session in site.sessions:
            await session.close()
        await site.stop()
