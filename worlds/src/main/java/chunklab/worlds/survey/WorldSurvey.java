package chunklab.worlds.survey;

import chunklab.Internal;
import chunklab.worlds.find.Worlds;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;

/**
 * Every chunk and every file of the worlds at a path, read and checked. It only reads, so a server may be running. It
 * keeps a few numbers for each region and about a bit for each finding, so any world fits a heap of 512 MB.
 *
 * @param worlds what was found at the path, with notes on what was not read
 * @param discrepancies the gravest kind first
 * @param heavy the heaviest first, and no more than a thousand
 * @param heavyChunks how many there are in all
 */
public record WorldSurvey(
        Worlds worlds,
        Collection<DamagedChunk> damaged,
        Collection<IrregularChunk> irregular,
        WorldFiles files,
        List<Discrepancy> discrepancies,
        List<HeavyChunk> heavy,
        long heavyChunks,
        WorldTotals totals) {
    /** Hears of each region in order, on the thread that began the survey. */
    @Internal
    @FunctionalInterface
    public interface Listener {
        void onRegion(RegionFindings region, int done, int total) throws IOException;
    }

    /**
     * Of a server's folder, a world, a dimension, one store or one region file.
     *
     * @throws IOException if there is no Java Edition world at the path, or if the machine is at fault. Damage is a
     *     result, and is never thrown.
     */
    public static WorldSurvey of(Path path) throws IOException {
        return of(Worlds.find(path), (region, done, total) -> {});
    }

    @Internal
    public static WorldSurvey of(Worlds worlds, Listener listener) throws IOException {
        return new Surveyor(worlds).run(listener);
    }

    /** In a chunk, or in another file. */
    public boolean hasDamage() {
        return !damaged.isEmpty() || !files.damaged().isEmpty();
    }
}
