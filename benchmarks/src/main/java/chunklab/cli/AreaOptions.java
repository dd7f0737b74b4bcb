package chunklab.cli;

import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.Area;
import chunklab.worlds.survey.ChosenChunks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags by which an operator names chunks. */
final class AreaOptions {
    @Option(
            names = "--chunks",
            paramLabel = "AREA",
            description = "X,Z or X1,Z1:X2,Z2 in chunks, or a selection file of MCA Selector. May be repeated.")
    private List<String> chunks = new ArrayList<>();

    @Option(names = "--blocks", paramLabel = "AREA", description = "The same in blocks, as the game shows them.")
    private List<String> blocks = new ArrayList<>();

    @Option(
            names = "--dimension",
            paramLabel = "D",
            description = "Where the area is, such as the_nether. Default: what the path names, or else the overworld.")
    private @Nullable String dimension;

    /** Empty if no area was named. */
    Optional<ChosenChunks> in(Worlds worlds) throws IOException {
        Optional<Area> area = area();
        return area.isEmpty() ? Optional.empty() : Optional.of(ChosenChunks.in(worlds, area.get(), dimension()));
    }

    Optional<Area> area() throws IOException {
        List<Area> areas = new ArrayList<>();
        for (String text : chunks) {
            areas.add(Area.ofChunks(text));
        }
        for (String text : blocks) {
            areas.add(Area.ofBlocks(text));
        }
        if (areas.isEmpty() && dimension != null) {
            throw new IllegalArgumentException("--dimension says where --chunks or --blocks are; give one of those");
        }
        return areas.stream().reduce(Area::union);
    }

    Optional<String> dimension() {
        return Optional.ofNullable(dimension);
    }
}
