package chunklab.worlds.repair;

import static java.util.Objects.requireNonNull;

import chunklab.grid.ChunkPos;
import chunklab.region.KeptAside;
import chunklab.region.RecordedPosition;
import chunklab.region.RegionHeader;
import chunklab.store.ChunkDamage;
import chunklab.worlds.survey.ChunkSummary;
import chunklab.worlds.survey.Gaps;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What becomes of one region file. The planner fills it in, and a dry run and a real one both report from it. */
final class Mending {
    final RegionEvidence region;

    /** The best version of each slot that was open, even if the slot has it already. */
    final Map<ChunkPos, Candidate> winners = new LinkedHashMap<>();

    final Map<ChunkPos, Placement> placed = new LinkedHashMap<>();

    /** The slots that end without an entry, each with its timestamp. */
    final Map<ChunkPos, Integer> emptied = new LinkedHashMap<>();

    final Set<ChunkPos> dropped = new HashSet<>();

    /** Sectors whose contents must never come back, nor be taken for a sign of loss. */
    final BitSet erased = new BitSet();

    final Map<Remark, Integer> remarks = new EnumMap<>(Remark.class);

    /** If not, the file stays as it is, and the rest only says what is missing. */
    boolean rewritten;

    Mending(RegionEvidence region) {
        this.region = region;
    }

    /** The same file, left as it is. */
    Mending withheld(Remark reason) {
        Mending nothing = new Mending(region);
        nothing.remark(reason, 1);
        return nothing;
    }

    void remark(Remark remark, int count) {
        if (count > 0) {
            remarks.merge(remark, count, Integer::sum);
        }
    }

    void erase(Copy copy) {
        if (!copy.inSidecar()) {
            erased.set(copy.extent().firstSector(), copy.extent().firstSector() + copy.sectors());
        }
    }

    boolean changes(ChunkPos chunk) {
        return placed.containsKey(chunk) || emptied.containsKey(chunk);
    }

    /** Whether the slot ends without a chunk, and without any doubt of that. */
    boolean endsAbsent(ChunkPos chunk) {
        RegionBytes bytes = region.bytes();
        return emptied.containsKey(chunk)
                ? !Gaps.isMark(emptied.get(chunk))
                : !placed.containsKey(chunk) && bytes.locationOf(chunk) == 0 && !bytes.isMarked(chunk);
    }

    /** The new header. Where the placed records will lie is not settled yet, but their sizes are. */
    RegionHeader header() {
        RegionHeader header = new RegionHeader(region.bytes().header().bytes().clone());
        emptied.forEach((chunk, timestamp) -> header.set(region.pos().slotOf(chunk), 0, timestamp));
        placed.forEach((chunk, one) -> header.set(
                region.pos().slotOf(chunk),
                RegionHeader.location(RegionHeader.SECTORS, one.winner().copy().sectors()),
                0));
        return header;
    }

    List<ChunkDamage> damageLeft() {
        if (!rewritten) {
            return region.survey().damaged();
        }
        List<ChunkDamage> left = new ArrayList<>();
        region.damageOfEntries().stream()
                .filter(damage -> !changes(damage.chunk()))
                .forEach(left::add);
        placed.forEach((chunk, one) ->
                one.winner().copy().fault().ifPresent(fault -> left.add(new ChunkDamage(chunk, fault, ""))));
        return left;
    }

    /** The highest DataVersion among the terrain that it ends with. */
    int newestTerrain() {
        return Stream.concat(
                        region.sound().values().stream()
                                .filter(sound -> !changes(sound.chunk()))
                                .map(ChunkSummary::recorded),
                        placed.values().stream().map(one -> one.winner().copy().says()))
                .filter(RecordedPosition::terrain)
                .mapToInt(RecordedPosition::dataVersion)
                .max()
                .orElse(0);
    }

    /** To be asked before the file is written, since that takes the name of its copy. */
    RegionOutcome outcome() {
        RegionBytes bytes = region.bytes();
        Map<ChunkPos, Source> sources = new HashMap<>();
        placed.forEach((chunk, one) -> sources.put(chunk, one.winner().from()));
        return new RegionOutcome(
                bytes.path(),
                region.judge().store().kind(),
                rewritten,
                Optional.of(bytes.path())
                        .filter(path -> rewritten && bytes.disk().exists(path))
                        .map(path -> KeptAside.nextName(bytes.disk(), path)),
                ChunkSet.groups(sources),
                ChunkSet.copyOf(placed.keySet().stream()
                        .filter(chunk -> requireNonNull(placed.get(chunk)).mayBeOlder())
                        .toList()),
                ChunkSet.copyOf(dropped),
                damageLeft().size(),
                region.isPlain() && !rewritten ? Gaps.NONE : Gaps.of(header()),
                Collections.unmodifiableMap(remarks),
                Optional.empty());
    }
}
