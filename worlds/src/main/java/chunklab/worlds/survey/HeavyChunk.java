package chunklab.worlds.survey;

import chunklab.grid.ChunkPos;
import chunklab.region.DamagedChunkException;
import chunklab.region.RegionFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A record that loads, and that holds enough to slow a server or to lock a player out. */
public record HeavyChunk(Path file, ChunkPos chunk, int nbtBytes, Census census) {
    /** Of entities, or of block entities. */
    public static final int CROWD = 1000;

    /** The most that one packet may take. A chunk that outgrows it disconnects each player who comes near. */
    public static final int PACKET_BYTES = 2 << 20;

    /** A survey does not count passengers, so it looks closer at fewer things than a crowd. */
    private static final int WORTH_A_COUNT = CROWD / 10;

    static List<HeavyChunk> in(RegionSurvey region) throws IOException {
        List<ChunkSummary> suspects = region.chunks().stream()
                .filter(chunk -> chunk.things() >= WORTH_A_COUNT || chunk.nbtBytes() >= PACKET_BYTES)
                .toList();
        if (suspects.isEmpty()) {
            return List.of();
        }
        List<HeavyChunk> heavy = new ArrayList<>();
        try (RegionFile file = RegionFile.open(region.file())) {
            for (ChunkSummary suspect : suspects) {
                try {
                    CensusTaker.of(file, suspect.chunk())
                            .map(census -> new HeavyChunk(region.file(), suspect.chunk(), suspect.nbtBytes(), census))
                            .filter(chunk -> chunk.weight() >= 1)
                            .ifPresent(heavy::add);
                } catch (DamagedChunkException rewrittenMeanwhile) {
                    // It was whole a moment ago, so a running server is saving it.
                }
            }
        }
        return heavy;
    }

    public long entities() {
        return Census.total(census.entities());
    }

    public long blockEntities() {
        return Census.total(census.blockEntities());
    }

    /** How many times it has what makes a chunk heavy. */
    double weight() {
        return Math.max(Math.max(entities(), blockEntities()) / (double) CROWD, nbtBytes / (double) PACKET_BYTES);
    }
}
