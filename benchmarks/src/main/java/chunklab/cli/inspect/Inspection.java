package chunklab.cli.inspect;

import static java.util.Objects.requireNonNull;

import chunklab.cli.findings.Findings;
import chunklab.cli.findings.NoteWording;
import chunklab.cli.findings.Remedies;
import chunklab.exec.InOrder;
import chunklab.region.SidecarIndex;
import chunklab.region.StorageOptions;
import chunklab.reports.inspect.DamageSection;
import chunklab.reports.inspect.InspectPage;
import chunklab.reports.page.Figure;
import chunklab.reports.records.Survey;
import chunklab.store.StoreFolder;
import chunklab.tune.Progress;
import chunklab.worlds.find.Worlds;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.RecordJudge;
import chunklab.worlds.survey.RegionSurvey;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads every region of a world, and keeps totals, the damage, and a few numbers for each region. */
public final class Inspection {
    private static final int LARGEST = 10;
    private static final int WORST_FILES = 4;
    private static final Comparator<Survey.Large> LARGEST_FIRST = Comparator.comparingInt(Survey.Large::storedBytes)
            .reversed()
            .thenComparing(Survey.Large::file)
            .thenComparingInt(Survey.Large::z)
            .thenComparingInt(Survey.Large::x);

    private record FileSpace(StoreFolder store, Path file, int damaged, long freeBytes) {}

    private record Region(String world, StoreFolder store, Path file) {}

    private final Findings damaged = new Findings();
    private final Findings irregular = new Findings();
    private final Map<StoreFolder, Survey.Store> stores = new LinkedHashMap<>();
    private final Tally byStatus = new Tally();
    private final Tally bytesByStatus = new Tally();
    private final Tally byVersion = new Tally();
    private final Tally byCompression = new Tally();
    private final Visits visits = new Visits();
    private final NavigableSet<Survey.Large> largest = new TreeSet<>(LARGEST_FIRST);
    private final List<FileSpace> files = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Worlds worlds;
    private final Optional<Selections> selections;
    private final WorldMaps maps;
    private Survey.Space space = Survey.Space.NONE;
    private Survey.@Nullable LittleVisited littleVisited;
    private long listedSidecarBytes;
    private int newestVersion;

    private Inspection(Worlds worlds, Optional<Selections> selections) throws IOException {
        this.worlds = worlds;
        this.selections = selections;
        this.maps = new WorldMaps(
                worlds.all(),
                chunk -> selections.filter(little -> little.selects(chunk)).isPresent());
    }

    /**
     * With {@code inhabitedSeconds} it selects the little-visited terrain, and writes that to {@code out} if there is
     * one.
     */
    public static Inspection of(Worlds worlds, Optional<Long> inhabitedSeconds, Optional<Path> out, Progress progress)
            throws IOException {
        Inspection inspection = new Inspection(worlds, inhabitedSeconds.map(seconds -> new Selections(seconds, out)));
        inspection.read(progress);
        return inspection;
    }

    public Findings damaged() {
        return damaged;
    }

    public Findings irregular() {
        return irregular;
    }

    public Survey survey() throws IOException {
        return new Survey(
                stores.values().stream().mapToLong(Survey.Store::chunks).sum(),
                damaged.rows(),
                irregular.rows(),
                worlds.namesOf(worlds.all()),
                List.copyOf(stores.values()),
                space,
                Sizes.ofTheRest(worlds, listedSidecarBytes),
                byStatus.sums,
                bytesByStatus.sums,
                visits.shares(),
                littleVisited,
                byVersion.sums,
                byCompression.sums,
                List.copyOf(largest),
                Stream.of(
                                NoteWording.of(worlds).stream(),
                                NoteWording.ifNewer("The newest chunk", newestVersion).stream(),
                                notes.stream())
                        .flatMap(some -> some)
                        .toList());
    }

    public InspectPage page(Path given) throws IOException {
        List<Figure> worst = new ArrayList<>();
        for (FileSpace one : files.stream()
                .filter(file -> file.damaged() > 0 || file.freeBytes() > 0)
                .sorted(Comparator.comparingInt(FileSpace::damaged)
                        .thenComparingLong(FileSpace::freeBytes)
                        .reversed())
                .limit(WORST_FILES)
                .toList()) {
            SectorMaps.of(one.file(), worlds.all().nameOf(one.file())).ifPresent(worst::add);
        }
        Survey survey = survey();
        Remedies remedies = new Remedies(given);
        return new InspectPage(
                survey,
                new DamageSection(
                        survey,
                        damaged.groups(),
                        irregular.groups(),
                        files.stream()
                                .collect(Collectors.toMap(
                                        file -> worlds.all().nameOf(file.file()), file -> teleportIn(file.store()))),
                        remedies.byCode()),
                maps.figures(store -> survey.place(requireNonNull(stores.get(store))), this::teleportIn, remedies),
                worst);
    }

    private void read(Progress progress) throws IOException {
        List<Region> regions = new ArrayList<>();
        for (StoreFolder store : worlds.all().stores()) {
            String world = worlds.nameOf(worlds.worldOf(store));
            stores.put(
                    store,
                    new Survey.Store(world, store.dimension(), store.kind().folderName(), 0, 0, 0));
            worlds.all().filesOf(store).forEach(file -> regions.add(new Region(world, store, file)));
        }
        SidecarIndex sidecars = worlds.all().sidecars();
        InOrder.run(
                regions,
                region -> RecordJudge.ofFileAlone(region.file).survey(region.file, StorageOptions.defaults(), sidecars),
                (region, survey, done) -> {
                    add(region.store, survey);
                    if (selections.isPresent() && region.store.kind() == StoreFolder.Kind.CHUNKS) {
                        selections.get().add(region.world, region.store, survey);
                    }
                    progress.show("Reading regions", done, regions.size());
                });
        littleVisited = selections.isPresent() ? selections.get().finish() : null;
    }

    private void add(StoreFolder store, RegionSurvey region) {
        String name = worlds.all().nameOf(region.file());
        boolean terrain = store.kind() == StoreFolder.Kind.CHUNKS;
        damaged.addDamaged(name, region.damaged());
        irregular.addIrregular(name, region.chunks());
        region.chunks().forEach(chunk -> add(name, chunk, terrain));
        // The game itself deletes entities and points of interest all the time.
        if (terrain) {
            region.unlisted().stream()
                    .findFirst()
                    .map(first -> "the whole records of " + region.unlisted().size()
                            + " chunk(s) that the header does not list, such as " + first)
                    .ifPresent(unlisted -> notes.add(name + " holds " + unlisted
                            + ". The game's next saves overwrite them; repair --unlisted brings them back."));
        }
        Survey.Space own = Sizes.spaceOf(region);
        space = space.plus(own);
        stores.computeIfPresent(
                store, (same, sum) -> sum.withFile(region.chunks().size(), own.total()));
        files.add(new FileSpace(store, region.file(), region.damaged().size(), own.freeBytes()));
        maps.add(store, region);
    }

    private void add(String file, ChunkSummary chunk, boolean terrain) {
        if (terrain) {
            String status = chunk.status().isEmpty() ? "none" : chunk.status();
            byStatus.add(status, 1);
            bytesByStatus.add(status, Sizes.bytesOf(chunk));
            visits.add(chunk, Sizes.bytesOf(chunk));
        }
        byVersion.add(chunk.dataVersion() == 0 ? "none" : String.valueOf(chunk.dataVersion()), 1);
        byCompression.add(chunk.compression().name().toLowerCase(Locale.ROOT), 1);
        newestVersion = Math.max(newestVersion, chunk.dataVersion());
        listedSidecarBytes += chunk.entry().inSidecar() ? chunk.storedBytes() : 0;
        largest.add(
                new Survey.Large(file, chunk.chunk().x(), chunk.chunk().z(), chunk.storedBytes(), chunk.nbtBytes()));
        if (largest.size() > LARGEST) {
            largest.pollLast();
        }
    }

    /** The game's command, without its coordinates. It names no dimension where a mod or a plugin chooses the id. */
    private String teleportIn(StoreFolder store) {
        return worlds.main().stores().contains(store) && store.dimension().matches("[a-z0-9_.-]+:[a-z0-9_./-]+")
                ? "/execute in " + store.dimension() + " run tp @s"
                : "/tp @s";
    }
}
