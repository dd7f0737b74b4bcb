package chunklab.tune.model;

import chunklab.generation.Scheduler;
import chunklab.pyramid.Pyramids;
import java.util.Arrays;
import java.util.Optional;

/**
 * Chunks a second with 1, 2, 3 and more workers, as ishland, the author of C2ME, published them for 26.2: 48 like cores,
 * Terralith and Terratonic, and Chunky with 256 in flight. The terrain is not vanilla's, so only the shapes carry over.
 */
@SuppressWarnings("ImmutableEnumChecker")
public enum PublishedScaling {
    VANILLA(
            Scheduler.LANE,
            "13.22 21.57 26.98 30.12 33.73 35.53 37.17 38.88 39.82 39.02 39.04 38.72 40.16 40.52 40.60 41.98"),
    /** The last four lead straight to the 170 at which a second-hand summary has it level off. */
    PAPER(
            QueueScheduler.PARALLEL,
            "12.82 25.77 38.29 50.55 61.73 74.15 84.65 93.52 103.44 111.95"
                    + " 118.39 123.73 130.59 134.14 133.54 142.25 149 156 163 170"),
    C2ME(
            Scheduler.AREA,
            "29.06 57.25 85.68 115.08 144.05 172.56 203.05 228.74 257.78 287.26"
                    + " 316.04 344.71 373.36 404.99 430.89 458.90");

    private final Scheduler.Factory scheduler;
    private final double[] rates;

    PublishedScaling(Scheduler.Factory scheduler, String rates) {
        this.scheduler = scheduler;
        this.rates =
                Arrays.stream(rates.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    /** 26.3 took the surface off the game's lane, so vanilla's row says nothing about it. */
    public static Optional<PublishedScaling> of(Scheduler.Factory scheduler, Pyramids game) {
        return scheduler instanceof QueueScheduler.Serial
                ? Optional.of(PAPER)
                : Arrays.stream(values())
                        .filter(row ->
                                row.scheduler.equals(scheduler) && (row != VANILLA || game.equals(Pyramids.V1_21)))
                        .findFirst();
    }

    /** Over one worker. Past the table's end it stays level, except C2ME's, which showed no sign of doing so. */
    public double speedUp(int workers) {
        int listed = Math.min(workers, rates.length);
        return Arrays.stream(rates, 0, listed).max().orElseThrow()
                / rates[0]
                * (this == C2ME ? (double) workers / listed : 1);
    }
}
