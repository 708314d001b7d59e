"""From power-up to the menu, or to the prompt if the owner asks for a safe boot."""

import machine

from ninepin.base.loading import batch, transient


def main() -> None:
    board = None
    try:
        with batch():
            with transient():
                from ninepin.pico import startup
            if not startup.prepare():
                return
            # These are imported only now, so that a safe boot works whatever state they are in.
            from ninepin.pico import heap

            frame = heap.lay_out()
            from ninepin.pico.board import PicoBoard

            note = startup.recover()
            board = PicoBoard(frame)
            # A display can lock while the rest loads, and that code fills the holes left by this.
            board.set_video(startup.stored_video())
        del startup
        heap.before_load()
        from ninepin.pico.loop import run

        run(board, note)
    finally:
        if board:
            board.close()
        from ninepin.pico.chip import registers

        machine.freq(registers.STOCK_HZ)  # for whatever runs next
