package chunklab.crash;

import chunklab.reports.CrashVerdict.Drawing;
import chunklab.reports.CrashVerdict.Frame;
import chunklab.sim.Contents;
import chunklab.sim.DiskOperation;
import chunklab.sim.DiskState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a replay into captioned drawings of the sectors. */
public final class Storyboard {
    private static final int FIRST_SECTOR = 2;

    private Storyboard() {}

    public static List<Frame> of(Subject subject, Scenario scenario) {
        Replay replay = new Replay(subject, scenario);
        List<Frame> frames = new ArrayList<>();
        frames.add(frame(
                switch (scenario.start()) {
                    case MISSING -> "There is no region file yet.";
                    case EMPTY -> "The region file has length zero. B0 is an orphan: nothing names it.";
                    case POPULATED -> "A1 is in the file and B1 in a sidecar. Nothing names the two old copies, A0.";
                },
                replay.worlds.get(0)));
        for (int life = 0; life < scenario.lives().size(); life++) {
            List<Run.Moment> moments = replay.moments.get(life);
            moments.forEach(moment -> frames.add(frame(caption(moment), moment.world())));
            boolean killed = scenario.lives().get(life).crash() == Scenario.Crash.KILL
                    && moments.get(moments.size() - 1).killable();
            String sequel = life + 1 < scenario.lives().size() ? "A new process starts." : verdict(replay);
            frames.add(frame(
                    (killed ? "The process is killed. " : "The power fails. ") + sequel, replay.worlds.get(life + 1)));
        }
        return frames;
    }

    private static String verdict(Replay replay) {
        List<Findings.Cell> verdicts = replay.verdicts();
        StringJoiner text = new StringJoiner(" ");
        for (int chunk = 0; chunk < verdicts.size(); chunk++) {
            Promise promise = replay.end().promises().get(chunk);
            String allowed = Stream.concat(Stream.of(promise.acknowledged()), promise.later().stream())
                    .map(Value::toString)
                    .distinct()
                    .collect(Collectors.joining(" or "));
            if (verdicts.get(chunk).outcome().isViolation()) {
                text.add("Chunk " + Value.chunkName(chunk) + " should read as " + allowed + ". Verdict: "
                        + verdicts.get(chunk).outcome() + ".");
            }
        }
        return text.length() == 0 ? "Both chunks read as promised." : text.toString();
    }

    private static String caption(Run.Moment moment) {
        if (moment.cause() instanceof Run.Submitted submitted) {
            Value value = submitted.value();
            return value.size() == Value.Size.ABSENT
                    ? "The caller deletes " + Value.chunkName(value.chunk()) + "."
                    : "The caller stores " + value
                            + (value.size() == Value.Size.SIDECAR ? ", which needs a sidecar." : ".");
        } else if (moment.cause() instanceof Run.Acknowledged acknowledged) {
            return "The store acknowledges that "
                    + Value.chunkName(acknowledged.value().chunk()) + " is " + acknowledged.value() + ".";
        } else if (moment.cause() instanceof DiskOperation operation) {
            return describe(operation, moment.killable())
                    + switch (moment.fault()) {
                        case SHORT_WRITE -> ", but only one block is taken.";
                        case DISK_FULL -> ", but the disk is full.";
                        case SYNC_FAILS -> ", but the sync fails.";
                        case NONE, READ_FAILS -> ".";
                    };
        }
        return "The compression setting changes.";
    }

    private static String describe(DiskOperation operation, boolean finished) {
        String name = Objects.toString(operation.path().getFileName(), "/");
        String place = !operation.path().equals(Value.FILE)
                ? name
                : operation.position() < FIRST_SECTOR * PlainReader.SECTOR
                        ? "the header"
                        : "sector " + operation.position() / PlainReader.SECTOR;
        return switch (operation.kind()) {
            case WRITE -> "Write to " + place;
            case WRITE_DSYNC -> finished ? "DSYNC flushes the write to " + place : "Write to " + place;
            case SYNC, SYNC_DIRECTORY -> "Sync " + name;
            case CREATE, CREATE_DIRECTORY -> "Create " + name;
            case RENAME -> "Rename the temporary file to " + name;
            case DELETE -> "Delete " + name;
            case OPEN, READ -> "Read " + name;
        };
    }

    private static Frame frame(String caption, World world) {
        return new Frame(caption, draw(world.disk()), draw(world.disk().durablePart()));
    }

    private static Drawing draw(DiskState disk) {
        List<String> files = disk.files().stream()
                .filter(path -> !path.equals(Value.FILE))
                .sorted()
                .map(path -> path.getFileName() + "\n"
                        + label(Value.identify(disk.contentsOf(path).orElseThrow()), "no chunk"))
                .toList();
        Contents file = disk.contentsOf(Value.FILE).orElse(null);
        if (file == null) {
            return new Drawing(List.of("no file"), List.of(), files);
        }
        List<String> entries = IntStream.of(0, 1)
                .mapToObj(chunk -> {
                    int entry = Value.READER.entry(disk, Value.CHUNKS.get(chunk));
                    return Value.chunkName(chunk) + (entry == 0 ? ": absent" : " → sector " + (entry >>> 8));
                })
                .toList();
        List<String> sectors = new ArrayList<>();
        for (long at = FIRST_SECTOR * PlainReader.SECTOR;
                at < file.size();
                at = (FIRST_SECTOR + (long) sectors.size()) * PlainReader.SECTOR) {
            ByteBuffer start = ByteBuffer.wrap(Arrays.copyOf(file.read(at, 5), 5));
            int length = start.getInt();
            int id = start.get() & 255;
            Value.Stored stored = length > 1 && length < 2 * PlainReader.SECTOR
                    ? Value.identify(file.read(at + 5, length - 1))
                    : null;
            String stub = id == 128 + 4 ? "stub, LZ4" : "stub";
            sectors.add(label(stored, length == 1 && id > 128 ? stub : length == 0 ? "zeros" : "rubbish"));
            if (stored != null && length > PlainReader.SECTOR) {
                sectors.add("rest of " + stored.value());
            }
        }
        return new Drawing(entries, sectors, files);
    }

    private static String label(Value.@Nullable Stored stored, String otherwise) {
        return stored == null ? otherwise : stored.value() + (stored.lz4() ? ", LZ4" : "");
    }
}
