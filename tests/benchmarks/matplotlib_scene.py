"""The baseline for MP4 export: a like scene, from the same run, drawn by matplotlib."""

import subprocess

import numpy as np
from matplotlib.animation import FFMpegWriter, FuncAnimation
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

# As cheap as the app's own settings, so that the encoder handicaps nobody.
_ENCODING = ["-preset", "ultrafast", "-qp", "22", "-pix_fmt", "yuv420p"]


class Scene:
    """A vote map with its outlines and points, a vote bar, a chart, a formula and a caption."""

    def __init__(self, trace, rounds, frames):
        self.trace, self.rounds, self.frames = trace, rounds, frames
        spaces = map(trace.version_space_after, range(rounds + 1))
        self.maps = [V.vote_map().T / V.size for V in spaces]
        self.figure = figure = Figure(figsize=(19.2, 10.8), dpi=100)
        FigureCanvasAgg(figure)
        figure.suptitle("Halving on a billion rectangles", size=30)
        self.plane = figure.add_axes((0.06, 0.2, 0.5, 0.68), xlabel="Humidity", ylabel="Warmth")
        self.image = self.plane.imshow(
            self.maps[0], "Blues", vmin=0, vmax=1, origin="lower", aspect="auto"
        )
        # The cheapest way to scale an image.
        self.image.set(interpolation="nearest", interpolation_stage="data")
        self.points = self.plane.scatter([], [], s=200, zorder=3)
        self.outlines, self.outlined = None, None
        self.bar = figure.add_axes((0.63, 0.76, 0.32, 0.08), xlim=(0, 1)).barh(0, 0.5)[0]
        chart = figure.add_axes((0.63, 0.36, 0.32, 0.32), yscale="log", xlim=(0, rounds))
        (self.line,) = chart.plot(trace.survivors_after[: rounds + 1], "o-")
        figure.text(0.63, 0.22, r"$M \leq \lfloor \log_2 |H| \rfloor = 30$", size=28)
        self.caption = figure.text(0.06, 0.06, "", size=26)

    def update(self, frame):
        t, rest = divmod(frame * self.rounds, self.frames)
        share, sizes = rest / self.frames, self.trace.survivors_after
        self.image.set_data((1 - share) * self.maps[t] + share * self.maps[t + 1])
        if t != self.outlined:
            if self.outlines:
                self.outlines.remove()
            self.outlines = self.plane.contour(self.maps[t + 1], [1e-9, 0.5, 1 - 1e-9])
            self.outlines.set_animated(self.image.get_animated())
            self.outlined = t
        self.points.set_offsets(self.trace.cells[: t + 1])
        self.bar.set_width(share * self.trace.rounds[t].question.votes.positive / sizes[t])
        self.line.set_data(np.arange(t + 1), sizes[: t + 1])
        self.caption.set_text(f"Round {t + 1}: {sizes[t + 1]:,} of {sizes[t]:,} survive.")
        return self.image, self.outlines, self.points, self.bar, self.line, self.caption


def animate(scene, path, fps):
    animation = FuncAnimation(scene.figure, scene.update, scene.frames, cache_frame_data=False)
    animation.save(path, FFMpegWriter(fps, "libx264", extra_args=_ENCODING))


def blit(scene, path, fps):
    canvas = scene.figure.canvas
    for artist in scene.update(0):
        artist.set_animated(True)
    canvas.draw()
    background = canvas.copy_from_bbox(scene.figure.bbox)
    source = ["-f", "rawvideo", "-pix_fmt", "rgba", "-s", "1920x1080", "-r", str(fps), "-i", "-"]
    command = ["ffmpeg", "-v", "error", "-y", *source, "-c:v", "libx264", *_ENCODING, str(path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
        for frame in range(scene.frames):
            canvas.restore_region(background)
            for artist in scene.update(frame):
                scene.figure.draw_artist(artist)
            encoder.stdin.write(canvas.buffer_rgba())
    assert encoder.returncode == 0
