package chunklab.sim;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * A whole simulated disk at one moment. Immutable.
 *
 * <p>The model, after ALICE (Pillai et al., OSDI 2014), SQLite's crash simulator and the Linux manual pages:
 *
 * <ul>
 *   <li>Reads see the cache. A kill keeps this state as it is; a power cut keeps what is durable and any part of the rest.
 *   <li>Each block of 512 bytes holds any value that it has had since its file's last sync, whatever the others hold.
 *   <li>A file has any size that it has had since then. What never landed inside that size is zeros or garbage.
 *   <li>Until its directory is synced, a name stands for anything that it has stood for, or for nothing if it did.
 *   <li>A failed sync may drop data, and a later one that succeeds does not bring it back.
 * </ul>
 */
public final class DiskState implements DiskView {
    public static final DiskState EMPTY = new DiskState(Map.of(), List.of());

    static final int NOTHING = -1;
    static final int DIRECTORY = -2;

    private static final List<Held<Integer>> NEVER_NAMED = List.of(Held.durable(NOTHING));
    private static final SimulatedFile LEFTOVER =
            SimulatedFile.durable(new Contents(new Block[] {Block.GARBAGE}, Block.BYTES));

    /** What each path has stood for since its directory's last sync, the durable one first: a file's number, or a constant. */
    private final Map<Path, List<Held<Integer>>> names;

    private final List<SimulatedFile> files;

    private long hash;

    private DiskState(Map<Path, List<Held<Integer>>> names, List<SimulatedFile> files) {
        this.names = names;
        this.files = files;
    }

    /** What a read would see. */
    @Override
    public Optional<Contents> contentsOf(Path path) {
        int file = resolve(path);
        return file < 0 ? Optional.empty() : Optional.of(files.get(file).cache);
    }

    /** What a power cut is sure to leave. */
    public DiskState durablePart() {
        Map<Path, List<Held<Integer>>> kept = new LinkedHashMap<>();
        names.forEach((path, history) -> kept.put(path, history.subList(0, 1)));
        return reachable(
                kept,
                files.stream().map(file -> SimulatedFile.durable(file.durable)).toList());
    }

    /** The paths of the files that a read would find. */
    public List<Path> files() {
        return names.keySet().stream().filter(path -> resolve(path) >= 0).toList();
    }

    /**
     * All that a power cut can leave, up to equivalence: a payload lands whole, torn or not at all, and a temporary
     * file, which nothing reads, is either gone or left over.
     */
    public List<DiskState> afterPowerCuts() {
        List<DiskState> states = new ArrayList<>();
        List<Path> paths = List.copyOf(names.keySet());
        chooseEveryWay(paths, 0, new int[paths.size()], new ArrayList<>(), states);
        return states;
    }

    private void chooseEveryWay(
            List<Path> paths, int next, int[] chosen, List<SimulatedFile> kept, List<DiskState> states) {
        if (next == paths.size()) {
            Map<Path, List<Held<Integer>>> settled = new LinkedHashMap<>();
            for (int i = 0; i < chosen.length; i++) {
                settled.put(paths.get(i), List.of(Held.durable(chosen[i])));
            }
            states.add(reachable(settled, List.copyOf(kept)));
            return;
        }
        Set<SimulatedFile> outcomes = new LinkedHashSet<>();
        for (Held<Integer> name : new LinkedHashSet<>(historyOf(paths.get(next)))) {
            int target = name.value();
            if (target < 0) {
                chosen[next] = target;
                chooseEveryWay(paths, next + 1, chosen, kept, states);
            } else {
                outcomes.addAll(
                        paths.get(next).toString().endsWith(".tmp")
                                ? List.of(LEFTOVER)
                                : files.get(target).afterPowerCuts());
            }
        }
        for (SimulatedFile outcome : outcomes) {
            chosen[next] = kept.size();
            kept.add(outcome);
            chooseEveryWay(paths, next + 1, chosen, kept, states);
            kept.remove(kept.size() - 1);
        }
    }

    /** One thing that a power cut can leave, chosen block by block and name by name. */
    public DiskState afterPowerCut(Random random) {
        Map<Path, List<Held<Integer>>> settled = new LinkedHashMap<>();
        names.forEach((path, history) -> settled.put(path, List.of(history.get(random.nextInt(history.size())))));
        return reachable(
                settled, files.stream().map(file -> file.afterPowerCut(random)).toList());
    }

    /** Equal for states that no sequence of operations and crashes could tell apart. */
    public long fingerprint() {
        // A race only computes the same value twice.
        if (hash == 0) {
            hash = hashNames();
        }
        return hash;
    }

    private long hashNames() {
        long sum = 0;
        for (Map.Entry<Path, List<Held<Integer>>> name : names.entrySet()) {
            long own = name.getKey().hashCode();
            for (Held<Integer> held : name.getValue()) {
                int target = held.value();
                own = Fingerprint.mix(
                        own, target < 0 ? target : files.get(target).fingerprint());
            }
            sum += own;
        }
        return sum;
    }

    /** Drops the names that stand for nothing, and those whose directory was lost. Parents come first in the map. */
    private static DiskState reachable(Map<Path, List<Held<Integer>>> settled, List<SimulatedFile> files) {
        DiskState state = new DiskState(settled, files);
        if (settled.containsValue(NEVER_NAMED)) {
            settled.entrySet()
                    .removeIf(name -> name.getValue().equals(NEVER_NAMED)
                            || state.resolve(requireNonNull(name.getKey().getParent())) != DIRECTORY);
        }
        return state;
    }

    int resolve(Path path) {
        List<Held<Integer>> history = names.get(path);
        return history != null
                ? history.get(history.size() - 1).value()
                : path.getNameCount() == 0 ? DIRECTORY : NOTHING;
    }

    List<Held<Integer>> historyOf(Path path) {
        return names.getOrDefault(path, NEVER_NAMED);
    }

    SimulatedFile file(int number) {
        return files.get(number);
    }

    int fileCount() {
        return files.size();
    }

    DiskState withFile(int number, SimulatedFile file) {
        List<SimulatedFile> changed = new ArrayList<>(files);
        if (number == files.size()) {
            changed.add(file);
        } else {
            changed.set(number, file);
        }
        return new DiskState(names, changed);
    }

    DiskState withName(Path path, int target, int call) {
        Map<Path, List<Held<Integer>>> changed = new LinkedHashMap<>(names);
        List<Held<Integer>> history = new ArrayList<>(historyOf(path));
        history.add(new Held<>(target, call));
        changed.put(path, history);
        return new DiskState(changed, files);
    }

    /** Covers the calls numbered below {@code began}. */
    DiskState withDirectorySynced(Path directory, int began) {
        Map<Path, List<Held<Integer>>> changed = new LinkedHashMap<>();
        names.forEach((path, history) -> {
            if (history.size() == 1 || !directory.equals(path.getParent())) {
                changed.put(path, history);
            } else if (!Held.synced(history, began).equals(NEVER_NAMED)) {
                changed.put(path, Held.synced(history, began));
            }
        });
        return new DiskState(changed, files);
    }

    /** Whether a power cut could leave any name standing for this file. */
    boolean mayName(int file) {
        return names.values().stream().flatMap(List::stream).anyMatch(name -> name.value() == file);
    }
}
