package chunklab.crash;

import chunklab.reports.records.CrashVerdict.Drawing;
import chunklab.reports.records.CrashVerdict.Frame;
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

    private record Scene(String caption, World world, boolean killable) {}

    private Storyboard() {}

    public static List<Frame> of(Subject subject, Scenario scenario) {
        Replay replay = new Replay(subject, scenario);
        Risks risks = new Risks(subject.mode(), scenario, replay.verdicts());
        List<Scene> scenes = scenes(scenario, replay);
        List<Frame> frames = new ArrayList<>();
        for (Scene scene : scenes) {
            DiskState disk = scene.world.disk();
            String risk = frames.size() == scenes.size() - 1
                    ? risks.atTheEnd(scene.world)
                    : risks.during(scene.world, scene.killable);
            frames.add(new Frame(scene.caption, risk, draw(disk), draw(disk.durablePart())));
        }
        return frames;
    }

    /** A line for each step. Much cheaper than the frames, which try the crashes at every step. */
    static String tell(Subject subject, Scenario scenario) {
        return scenes(scenario, new Replay(subject, scenario)).stream()
                .map(Scene::caption)
                .collect(Collectors.joining("\n  ", "The store can lose a chunk (simulated):\n  ", ""));
    }

    private static List<Scene> scenes(Scenario scenario, Replay replay) {
        List<Scene> scenes = new ArrayList<>();
        scenes.add(new Scene(
                switch (scenario.start()) {
                    case MISSING -> "There is no region file yet.";
                    case EMPTY -> "The region file has length zero. B0 is a leftover sidecar: nothing leads to it.";
                    case POPULATED -> "A1 is in the file and B1 in a sidecar. Nothing leads to the two old copies, A0.";
                },
                replay.worlds.get(0),
                true));
        for (int life = 0; life < scenario.lives().size(); life++) {
            List<Run.Moment> moments = replay.moments.get(life);
            moments.forEach(moment -> scenes.add(new Scene(caption(moment), moment.world(), moment.killable())));
            boolean killed = scenario.lives().get(life).crash() == Scenario.Crash.KILL
                    && moments.get(moments.size() - 1).killable();
            String sequel = life + 1 < scenario.lives().size() ? "A new process starts." : verdict(replay);
            scenes.add(new Scene(
                    (killed ? "The process is killed. " : "The power fails. ") + sequel,
                    replay.worlds.get(life + 1),
                    true));
        }
        return scenes;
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
            return describe(operation, moment)
                    + switch (moment.fault()) {
                        case SHORT_WRITE -> ", but only one block is taken.";
                        case DISK_FULL -> ", but the disk is full.";
                        case SYNC_FAILS -> ", but the sync fails.";
                        case NONE, READ_FAILS -> ".";
                    };
        }
        return "The compression setting changes.";
    }

    private static String describe(DiskOperation operation, Run.Moment moment) {
        String name = Objects.toString(operation.path().getFileName(), "/");
        return switch (operation.kind()) {
            case WRITE -> "The store writes " + written(operation, moment) + " without a sync";
            case WRITE_DSYNC ->
                (moment.killable() ? "DSYNC flushes the write of " : "The store writes ") + written(operation, moment);
            case SYNC -> "The store syncs " + name;
            case SYNC_DIRECTORY -> "The store syncs the names in the folder " + name;
            case CREATE, CREATE_DIRECTORY -> "The store creates " + name;
            case RENAME -> "The store renames the temporary file to " + name;
            case DELETE -> "The store deletes " + name;
            case OPEN, READ -> "The store reads " + name;
        };
    }

    private static String written(DiskOperation write, Run.Moment moment) {
        if (!write.path().equals(Value.FILE)) {
            return "data to " + write.path().getFileName();
        }
        Drawing after = draw(moment.world().disk());
        int sector = (int) (write.position() / PlainReader.SECTOR);
        if (sector < FIRST_SECTOR) {
            return "the header (" + String.join(", ", after.entries()) + ")";
        }
        String content =
                after.sectors().stream().skip(sector - FIRST_SECTOR).findFirst().orElse("data");
        return (content.startsWith("stub") ? "a stub" : content) + " to sector " + sector;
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
