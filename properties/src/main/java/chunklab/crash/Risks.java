package chunklab.crash;

import chunklab.crash.PlainReader.Reading;
import chunklab.region.WriteMode;
import chunklab.sim.DiskState;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Says what a crash at one step of a story would do to each chunk, and why. It tries the kill and every power cut, or a
 * seeded sample of the cuts in a long story.
 */
final class Risks {
    /** With more operations than this, there can be too many power cuts to try them all. */
    private static final int MOST_OPERATIONS = 3;

    private static final int SAMPLED_CUTS = 200;

    private final Oracle oracle;
    private final List<Findings.Cell> ending;
    private final boolean exhaustive;

    Risks(WriteMode mode, Scenario scenario, List<Findings.Cell> ending) {
        this.oracle = new Oracle(mode);
        this.ending = ending;
        this.exhaustive = scenario.operations() <= MOST_OPERATIONS;
    }

    String during(World world, boolean killable) {
        List<DiskState> cuts = exhaustive
                ? world.disk().afterPowerCuts()
                : IntStream.range(0, SAMPLED_CUTS)
                        .mapToObj(seed -> world.disk().afterPowerCut(new Random(seed)))
                        .toList();
        StringJoiner text = new StringJoiner(" ");
        for (int chunk = 0; chunk < ending.size(); chunk++) {
            Optional<String> byKill = harm(world, killable ? List.of(world.disk()) : List.of(), chunk);
            Optional<String> how = byKill.isPresent()
                    ? byKill.map(harm -> "a kill now would leave it " + harm)
                    : harm(world, cuts, chunk)
                            .map(harm -> "a power cut can keep some unsynced changes and drop others, and so leave it "
                                    + harm);
            if (how.isPresent()) {
                text.add("Chunk " + Value.chunkName(chunk) + " is at risk: " + how.get() + ".");
            }
        }
        if (text.length() > 0) {
            return text.toString();
        }
        return (exhaustive ? "No crash now would do harm" : "No harm was found in " + SAMPLED_CUTS + " power cuts now")
                + ". Chunk A " + state(world.disk(), 0) + ", and B " + state(world.disk(), 1) + ".";
    }

    String atTheEnd(World world) {
        StringJoiner text = new StringJoiner(" ");
        for (int chunk = 0; chunk < ending.size(); chunk++) {
            Outcome outcome = ending.get(chunk).outcome();
            if (outcome.isViolation()) {
                text.add("Chunk " + Value.chunkName(chunk) + " " + state(world.disk(), chunk) + ". "
                        + outcome.meaning());
            }
        }
        return text.length() == 0 ? Outcome.OLD.meaning() : text.toString();
    }

    /** Of several harms, the one that the story ends in. */
    private Optional<String> harm(World world, List<DiskState> crashes, int chunk) {
        Optional<String> found = Optional.empty();
        for (DiskState disk : crashes) {
            Outcome outcome = oracle.judge(disk, world.promises()).get(chunk);
            if (outcome.isViolation()) {
                found = Optional.of(outcome.toString().replace("another", "replaced by another") + ", as it then "
                        + state(disk, chunk));
                if (outcome == ending.get(chunk).outcome()) {
                    break;
                }
            }
        }
        return found;
    }

    private static String state(DiskState disk, int chunk) {
        Reading<Value> reading = Value.read(disk, chunk);
        return reading.describe(String.valueOf(reading.value()));
    }
}
