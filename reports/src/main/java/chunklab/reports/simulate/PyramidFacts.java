package chunklab.reports.simulate;

import chunklab.reports.page.Figure;
import chunklab.reports.page.Section;
import chunklab.reports.records.Basis;
import chunklab.reports.text.Numbers;
import java.util.List;

/**
 * What it takes to finish one chunk in an empty world.
 *
 * @param rings the status that it needs at each distance
 */
public record PyramidFacts(String game, List<String> rings, List<StepFacts> steps) {
    /**
     * @param radius of the square in which the chunk needs this step
     * @param writeRadius -1 if it changes no blocks
     */
    public record StepFacts(String status, String venue, int radius, int writeRadius, double meanMs) {}

    Section section(boolean calibrated) {
        int side = side(rings.size() - 1);
        long count = steps.stream().mapToLong(step -> chunks(step.radius)).sum();
        return new Section(
                "What does one chunk take on " + game + "?",
                "It claims a square of " + side + " by " + side + ", which is "
                        + Numbers.count(chunks(rings.size() - 1), "chunk")
                        + ", and takes " + Numbers.count(count, "step")
                        + " in an empty world. Its neighbours share those, so in a large square each step runs about once for each chunk.",
                calibrated ? List.of(Basis.OBSERVED, Basis.ASSUMED) : List.of(Basis.ASSUMED),
                List.of(new Figure.Rings("What a finished chunk needs around it", rings)),
                List.of(Section.Table.of(
                        steps,
                        step -> List.of(
                                step.status,
                                Numbers.count(chunks(step.radius)),
                                step.writeRadius < 0
                                        ? "none"
                                        : side(step.writeRadius) + " by " + side(step.writeRadius),
                                step.venue,
                                Numbers.number(step.meanMs)),
                        "Step",
                        "Chunks that take it",
                        "Chunks that it writes to",
                        "Where the game runs it",
                        "Cost in ms")),
                List.of());
    }

    private static int side(int radius) {
        return 2 * radius + 1;
    }

    private static long chunks(int radius) {
        return (long) side(radius) * side(radius);
    }
}
