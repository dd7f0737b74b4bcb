package chunklab.tune.server;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.ListTag;
import chunklab.nbt.Tag;
import chunklab.store.LevelDat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What a world's {@code level.dat} says of the servers that have opened it. */
public final class LastSave {
    public static final LastSave NONE = new LastSave(new CompoundTag());

    private final CompoundTag data;

    private LastSave(CompoundTag data) {
        this.data = data;
    }

    public static LastSave in(Path world) {
        return LevelDat.read(world.resolve("level.dat"))
                .map(file -> new LastSave(file.data()))
                .orElse(NONE);
    }

    /** A snapshot's name says nothing of its rules, so its number does. */
    Optional<GameVersion> version() {
        Optional<String> name = data.getCompound("Version")
                .flatMap(version -> version.getString("Name"))
                .filter(text -> text.matches("[\\w. -]{1,40}"));
        return name.flatMap(text -> GameVersion.named(text, GameVersion.Source.LEVEL_DAT))
                .or(() -> data.getInt("DataVersion")
                        .map(number -> GameVersion.ofDataVersion(number, GameVersion.Source.LEVEL_DAT))
                        .map(byNumber ->
                                new GameVersion(name.or(byNumber::name), byNumber.release(), byNumber.source())));
    }

    /** The Bukkit-family server that saved the world last. Any other server removes it. */
    Optional<String> lastBukkitServer() {
        return data.getString("Bukkit.Version").map(text -> text.replaceFirst("(?s)/.*", ""));
    }

    /** Every server that ever opened the world, in an order that says nothing. */
    List<String> brands() {
        return data.get("ServerBrands", ListTag.class).map(ListTag::elements).orElse(List.of()).stream()
                .filter(Tag.StringTag.class::isInstance)
                .map(brand -> ((Tag.StringTag) brand).value())
                .toList();
    }
}
