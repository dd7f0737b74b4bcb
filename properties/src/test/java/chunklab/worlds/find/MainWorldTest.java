package chunklab.worlds.find;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import chunklab.nbt.CompoundTag;
import chunklab.nbt.Nbt;
import chunklab.nbt.Tag;
import chunklab.store.StoreFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainWorldTest {
    @TempDir
    Path top;

    private Path write(String file, String text) throws IOException {
        Files.createDirectories(top.resolve(file).getParent());
        return Files.writeString(top.resolve(file), text);
    }

    private List<Path> worldsOf(Path given) throws IOException {
        assertThat(Worlds.find(given).main()).isEqualTo(MainWorld.find(given));
        return MainWorld.find(given).roots();
    }

    /** In the settings, ~ stands for a line's end as Windows writes it. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            my land        | server.properties | \uFEFFlevel-name=my land ~
            all/world      | bukkit.yml        | settings:~  # world-container: old~  world-container: all~
            my all/world   | bukkit.yml        | settings: {world-container: './my all/'} # moved
            survival       | start.sh          | java -Xmx4G -jar paper.jar --world survival nogui
            survival       | start.bat         | java -jar paper.jar ^~  --level-name=survival
            all/survival   | start.sh          | screen -dmS mc "java -jar server.jar --universe all -w survival"
            my land        | start.sh          | java -jar paper.jar --world "my land"
            my land        | start.sh          | NAME='my land'~tmux new "java -jar paper.jar --world '$NAME'"
            survival       | run.sh            | java @user_jvm_args.txt @libraries/unix_args.txt --world survival "$@"
            survival       | compose.yaml      | services: {mc: {image: itzg/minecraft-server, environment: [LEVEL=survival]}}
            """)
    void aServersFolderStandsForTheWorldThatItWouldOpenAndNotForAStaleOne(String world, String file, String settings)
            throws IOException {
        write("server.properties", "level-name=world");
        write("world/region/r.0.0.mca", "");
        write(world + "/region/r.0.0.mca", "");
        write(file, settings.replace("~", "\r\n"));
        assertThat(worldsOf(top)).containsExactly(top.resolve(world));
        assertThat(worldsOf(top.resolve("world"))).containsExactly(top.resolve("world"));
    }

    @Test
    void aComposeFilesFolderStandsForTheWorldInItsData() throws IOException {
        write("data/server.properties", "level-name=survival");
        write("data/survival/region/r.0.0.mca", "");
        write("deploy/compose.yaml", "services: {mc: {image: itzg/minecraft-server, volumes: ['../data:/data']}}");
        assertThat(worldsOf(top.resolve("deploy"))).containsExactly(top.resolve("data/survival"));
    }

    @Test
    void aWorldThatIsNamedAndMissingIsNotReplacedByAnother() throws IOException {
        write("server.properties", "");
        write("world/region/r.0.0.mca", "");
        write("start.sh", "java -jar paper.jar --world $FROM_ELSEWHERE");
        assertThatThrownBy(() -> MainWorld.find(top)).hasMessageContaining("$FROM_ELSEWHERE");
        Worlds worlds = Worlds.find(top);
        assertThat(worlds.main().stores()).isEmpty();
        assertThat(worlds.notes()).containsExactly(new Note.MissingWorld(top.resolve("$FROM_ELSEWHERE")));
    }

    @Test
    void aServerFolderLeadsToEachOfBukkitsLocksAndNotesWhatIsNotRead() throws IOException {
        write("server.properties", "");
        for (String store : List.of("world/region", "world_nether/DIM-1/region", "backup/region")) {
            write(store + "/r.0.0.mca", "");
        }
        Path linear = write("world/region/r.1.1.linear", "");
        assertThat(worldsOf(top)).containsExactly(top.resolve("world"), top.resolve("world_nether"));
        assertThat(Worlds.find(top).notes())
                .containsExactly(
                        new Note.FilesOfOtherFormat(linear.getParent(), "r.1.1.linear", 1, OtherFormat.LINEAR));
    }

    @ParameterizedTest
    @CsvSource({
        "region/r.0.0.linear,'',Linear",
        "region/r.0.0.mcr,'',McRegion",
        "db/CURRENT,'',Bedrock",
        "world.zip,world.zip,zip",
        "a.mcworld,a.mcworld,Bedrock",
        "notes.txt,notes.txt,r.X.Z.mca",
        "notes.txt,'',not a server folder"
    })
    void whatIsNotAJavaEditionWorldIsRefusedByName(String file, String given, String name) throws IOException {
        write(file, "");
        assertThatThrownBy(() -> MainWorld.find(top.resolve(given))).hasMessageContaining(name);
    }

    @Test
    void theSeedIsFoundWhereverItsVersionKeepsIt() throws IOException {
        StoreFolder store = StoreFolder.at(top.resolve("dimensions/minecraft/overworld/region"));
        assertThat(Seed.of(top, store)).isEmpty();
        gzip("level.dat_old", "Data", new CompoundTag().put("RandomSeed", new Tag.LongTag(1)));
        assertThat(Seed.of(top, store)).hasValue(1);
        gzip("level.dat", "Data", new CompoundTag().put("WorldGenSettings", seed(2)));
        assertThat(Seed.of(top, store)).hasValue(2);
        gzip("data/minecraft/world_gen_settings.dat", "data", seed(3));
        assertThat(Seed.of(top, store)).hasValue(3);
        gzip("dimensions/minecraft/overworld/data/minecraft/world_gen_settings.dat", "data", seed(4));
        assertThat(Seed.of(top, store)).hasValue(4);
    }

    private static CompoundTag seed(long value) {
        return new CompoundTag().put("seed", new Tag.LongTag(value));
    }

    private void gzip(String file, String key, CompoundTag data) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(write(file, "")))) {
            out.write(Nbt.write(new CompoundTag().put(key, data)));
        }
    }
}
