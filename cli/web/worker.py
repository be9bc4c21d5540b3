"""A campaign with a thread to itself, so that a long job holds up nothing else."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from ledger import Campaign

_T = TypeVar("_T")


class Worker:
    def __init__(self, path: Path) -> None:
        self._path, self._thread = path, ThreadPoolExecutor(1)
        self._campaign: Campaign | None = None

    async def run(self, job: Callable[[Campaign], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, lambda: job(self._opened()))

    def close(self) -> None:
        self._thread.submit(self._close)
        self._thread.shutdown(wait=False)

    def _close(self) -> None:
        if self._campaign:
            self._campaign.close()

    def _opened(self) -> Campaign:
        self._campaign = self._campaign or Campaign.open(self._path)
        return self._campaign
