package chunklab.crash;

import chunklab.sim.DiskOperation.Fault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * A run from start to finish: a disk, and processes that each write to it until they crash. Its text form replays it,
 * as in {@code POPULATED/SIDECAR.0.WAIT@NONE.0@KILL.9.0}.
 */
public record Scenario(Start start, List<Life> lives) {
    public enum Start {
        /** Neither the file nor its folders. */
        MISSING,
        /** A file of length zero, and an orphaned sidecar. */
        EMPTY,
        /** One chunk in the file and one in a sidecar; an old record in a free sector, and an orphaned sidecar. */
        POPULATED
    }

    public enum Action {
        SMALL,
        LARGER,
        SIDECAR,
        DELETE,
        /** Later payloads use the other of two compressions. */
        RECOMPRESS
    }

    /** What the caller does after an operation. */
    public enum Then {
        /** Submits the next before the lane has run, so that they share a batch. */
        QUEUE,
        WAIT,
        FLUSH
    }

    public enum Crash {
        KILL,
        /** {@code variant} numbers the states that the cut can leave, up to equivalence. */
        POWER_CUT,
        /** {@code variant} seeds a choice for each block. */
        RANDOM_POWER_CUT
    }

    /** {@code chunk} is 0 or 1. */
    public record Operation(Action action, int chunk, Then then) {}

    /**
     * @param faultAt the fault strikes the first call from this number on that it can
     * @param overlapAt unless this is 0, another region is written too. Its commit runs just before this call of the
     *     judged region's, counting from 1; or, if this is negative, the judged region's runs before that call of its.
     */
    public record Script(List<Operation> operations, Fault fault, int faultAt, int overlapAt) {
        Script with(List<Operation> others) {
            return new Script(others, fault, faultAt, overlapAt);
        }

        Script with(Fault other, int at) {
            return new Script(operations, other, at, overlapAt);
        }
    }

    /** It crashes at one of the script's moments; a number past the end wraps round. */
    public record Life(Script script, Crash crash, int moment, int variant) {}

    public int operations() {
        return lives.stream()
                .mapToInt(life -> life.script().operations().size())
                .sum();
    }

    /** Orders scenarios by their disk faults, then their power cuts, then their operations, and then their crashes. */
    int complexity() {
        int sum = 0;
        for (Life life : lives) {
            sum += (life.script().fault() == Fault.NONE ? 0 : 1 << 24)
                    + (life.crash() == Crash.KILL ? 0 : 1 << 16)
                    + (life.script().operations().size() << 8)
                    + 1;
        }
        return sum;
    }

    Scenario plus(Life life) {
        List<Life> more = new ArrayList<>(lives);
        more.add(life);
        return new Scenario(start, more);
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner("/").add(start.name());
        for (Life life : lives) {
            Script script = life.script();
            text.add(script.operations().stream()
                            .map(operation -> operation.action() + "." + operation.chunk() + "." + operation.then())
                            .collect(Collectors.joining(","))
                    + "@" + script.fault() + "." + script.faultAt()
                    + (script.overlapAt() == 0 ? "" : "." + script.overlapAt())
                    + "@" + life.crash() + "." + life.moment() + "." + life.variant());
        }
        return text.toString();
    }

    /** The reverse of {@link #toString()}. Throws IllegalArgumentException for any other text. */
    public static Scenario parse(String text) {
        String operation = "[A-Z]+\\.[01]\\.[A-Z]+";
        String life = "/" + operation + "(," + operation
                + "){0,15}@[A-Z_]+\\.\\d{1,9}(\\.-?\\d{1,9})?@[A-Z_]+\\.\\d{1,9}\\.\\d{1,9}";
        if (!text.matches("[A-Z]+(" + life + "){1,8}")) {
            throw new IllegalArgumentException("\"" + text + "\" is not a scenario as the explorer prints them");
        }
        List<String> parts = List.of(text.split("/", -1));
        return new Scenario(
                Start.valueOf(parts.get(0)),
                parts.stream().skip(1).map(Scenario::parseLife).toList());
    }

    private static Life parseLife(String text) {
        String[] parts = text.split("@", -1);
        String[] fault = parts[1].split("\\.", -1);
        String[] crash = parts[2].split("\\.", -1);
        List<Operation> operations = Arrays.stream(parts[0].split(",", -1))
                .map(operation -> operation.split("\\.", -1))
                .map(words ->
                        new Operation(Action.valueOf(words[0]), Integer.parseInt(words[1]), Then.valueOf(words[2])))
                .toList();
        return new Life(
                new Script(
                        operations,
                        Fault.valueOf(fault[0]),
                        Integer.parseInt(fault[1]),
                        fault.length > 2 ? Integer.parseInt(fault[2]) : 0),
                Crash.valueOf(crash[0]),
                Integer.parseInt(crash[1]),
                Integer.parseInt(crash[2]));
    }
}
