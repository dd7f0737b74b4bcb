package chunklab.crash.program;

import chunklab.crash.PlainReader;
import chunklab.crash.PlainReader.Found;
import chunklab.crash.PlainReader.Reading;
import chunklab.crash.recording.PathHistory;
import chunklab.crash.recording.Recording;
import chunklab.grid.ChunkPos;
import chunklab.grid.RegionPos;
import chunklab.sim.DiskView;
import chunklab.sim.PowerCut;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A region file with its sidecars, and all that the program did to them. A slot is a chunk's index in the header. */
final class Region {
    private static final Pattern SIDECAR = Pattern.compile("c\\.(0|-?[1-9]\\d{0,8})\\.(0|-?[1-9]\\d{0,8})\\.mcc");

    final Path path;

    /** As seen from the world. */
    final Path shownAs;

    final PathHistory history;
    final VersionDecoder decoder = new VersionDecoder();
    final PlainReader<Version> reader;

    /** The slot of each sidecar name that was ever in use. */
    final Map<String, Integer> sidecars = new HashMap<>();

    private final RegionPos pos;

    Region(Recording recording, Path path, Path shownAs) {
        this.path = path;
        this.shownAs = shownAs;
        this.pos = RegionPos.ofFile(path);
        this.reader = new PlainReader<>(path, decoder);
        this.history = recording.historyOf(path, name -> slotOfSidecar(name) >= 0);
        history.names().stream()
                .filter(name -> slotOfSidecar(name) >= 0)
                .forEach(name -> sidecars.put(name, slotOfSidecar(name)));
    }

    /** Negative for any name but that of a sidecar of this region. */
    private int slotOfSidecar(String name) {
        if (!name.endsWith(".mcc")) {
            return -1;
        }
        Matcher match = SIDECAR.matcher(name);
        if (!match.matches()) {
            return -1;
        }
        ChunkPos chunk = new ChunkPos(Integer.parseInt(match.group(1)), Integer.parseInt(match.group(2)));
        return chunk.region().equals(pos) ? pos.slotOf(chunk) : -1;
    }

    int calls() {
        return history.changes().size();
    }

    ChunkPos chunkAt(int slot) {
        return pos.chunkAt(slot);
    }

    Path sidecarOf(int slot) {
        return PlainReader.sidecarOf(path, chunkAt(slot));
    }

    /** A new file's header may land as garbage. The game drops such entries, so their chunks are merely absent. */
    Reading<Version> readAfter(PowerCut cut, int slot) {
        Reading<Version> reading = read(cut, slot);
        boolean noise = cut.showedGarbage() && reading.found() == Found.DANGLING && reading.sectors() == 0;
        return noise ? new Reading<>(Found.NOTHING, null, 0, 0, false) : reading;
    }

    Reading<Version> read(DiskView disk, int slot) {
        return reader.read(disk, chunkAt(slot));
    }
}
