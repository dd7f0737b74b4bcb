package chunklab.crash.program;

import chunklab.crash.PlainReader.Reading;
import chunklab.grid.ChunkPos;
import chunklab.reports.records.CrashVerdict.Drawing;
import chunklab.sim.DiskView;
import java.util.ArrayList;
import java.util.List;

/** Shows how one chunk stands on a disk, in words or as a drawing of its entry and some sectors. */
record ChunkPicture(Region region, Ledger ledger, int slot) {
    String stateIn(DiskView disk) {
        Reading<Version> reading = region.read(disk, slot);
        return reading.describe(labelOf(reading));
    }

    private String labelOf(Reading<Version> reading) {
        Version version = reading.value();
        return version == null ? "no whole record" : ledger.nameOf(version, slot);
    }

    Drawing draw(DiskView disk, List<Integer> sectors) {
        ChunkPos chunk = region.chunkAt(slot);
        List<String> labels = new ArrayList<>();
        String sidecar = "";
        for (int sector : sectors) {
            Reading<Version> reading = region.reader.follow(disk, chunk, sector << 8 | 255);
            labels.add(reading.inSidecar() ? "stub" : reading.sectors() == 0 ? "past the end" : labelOf(reading));
            sidecar = reading.inSidecar() ? "\n" + labelOf(reading) : sidecar;
        }
        int entry = region.reader.entry(disk, chunk);
        return new Drawing(
                List.of(
                        disk.contentsOf(region.path).isEmpty()
                                ? "no file"
                                : chunk + (entry == 0 ? ": absent" : " → sector " + (entry >>> 8))),
                labels,
                disk.contentsOf(region.sidecarOf(slot)).isEmpty()
                        ? List.of()
                        : List.of(region.sidecarOf(slot).getFileName() + sidecar));
    }
}
