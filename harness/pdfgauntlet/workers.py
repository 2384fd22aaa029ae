"""Tasks shared among processes, each of which holds something open, such as an extractor, and closes it."""

import gc
import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn, TypeVar, cast

from gauntlet_contract.errors import InputError

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Opener = Callable[[], AbstractContextManager[Callable[[Task], Answer]]]

TASKS_AHEAD = 2  # a worker has its next task at hand while we read its last answer


@contextmanager
def answers(opener: Opener[Task, Answer], tasks: Sequence[Task], jobs: int) -> Iterator[Iterator[Answer]]:
    """The answers to `tasks`, in any order. Each process enters `opener()` once and calls what that gives.

    On leaving, for whatever reason, every process has left its opener. The pools of the standard library cannot
    promise that: they either kill a busy worker outright or wait for it.
    """
    if min(jobs, len(tasks)) <= 1:
        with opener() as work:
            yield map(work, tasks)
        return
    context = multiprocessing.get_context("spawn")
    pipes, processes = [], []
    try:
        for _ in range(min(jobs, len(tasks))):
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(opener, theirs, gc.get_threshold()))
            process.start()
            processes.append(process)
            pipes.append(ours)
            theirs.close()
        yield _collect(pipes, tasks)
    except BaseException:
        for process in processes:
            process.terminate()
        raise
    finally:
        for pipe in pipes:
            pipe.close()
        for process in processes:
            process.join()


def _collect(pipes: list[Connection], tasks: Sequence[object]) -> Iterator[Any]:
    waiting = iter(tasks)

    def feed(pipe: Connection) -> None:
        for task in islice(waiting, 1):
            with suppress(ConnectionError):  # the worker has left, and its last message says why
                pipe.send(task)

    for pipe in pipes * TASKS_AHEAD:
        feed(pipe)
    remaining = len(tasks)
    while remaining:
        for pipe in cast(list[Connection], wait(pipes)):
            answer = pipe.recv()
            if isinstance(answer, InputError):
                raise answer
            feed(pipe)
            remaining -= 1
            yield answer


def _serve(opener: Opener[Task, Answer], pipe: Connection, gc_threshold: tuple[int, int, int]) -> None:
    _on_signals(_leave)
    gc.set_threshold(*gc_threshold)
    with suppress(EOFError, ConnectionError):  # a closed pipe means that the work is over
        try:
            with opener() as work:
                while True:
                    pipe.send(work(pipe.recv()))
        except InputError as error:
            pipe.send(error)
            while True:  # leaving with tasks unread would reset the pipe, and lose the error
                pipe.recv()


def _leave(*_: object) -> NoReturn:
    """Ctrl-C and the parent's request both arrive; the second must not cut the cleaning up short."""
    _on_signals(lambda *_: None)
    raise SystemExit


def _on_signals(handler: Callable[..., None]) -> None:
    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, handler)
