package chunklab.reports.records;

import chunklab.reports.json.Json;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A drawing to play with: the reader chooses a scene, and steps through its frames. The script knows nothing of chunks,
 * so all that it shows was recorded from the library.
 *
 * @param choice what the reader chooses, as the label of the list of scenes
 * @param madeFrom the classes that were run
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
public record Exhibit(String choice, String madeFrom, List<Scene> scenes) {
    public record Scene(String name, List<Frame> frames) {}

    public record Frame(String caption, List<Panel> panels) {
        public Frame(String caption, Panel... panels) {
            this(caption, List.of(panels));
        }
    }

    @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "kind")
    @JsonSubTypes({@JsonSubTypes.Type(Row.class), @JsonSubTypes.Type(Bands.class)})
    public sealed interface Panel {}

    public record Row(String title, List<Box> boxes) implements Panel {}

    public record Box(String name, String text, Tone tone) {}

    public enum Tone {
        EMPTY,
        PLAIN,
        GOOD,
        BAD
    }

    /** A square of chunks, as bands from the centre out. */
    public record Bands(List<Band> bands) implements Panel {
        /** Neighbouring rings that are alike make one band. */
        public static Bands of(int radius, IntFunction<Look> ofRing) {
            List<Band> bands = new ArrayList<>();
            for (int ring = 0; ring <= radius; ring++) {
                Look look = ofRing.apply(ring);
                if (ring == radius || !look.equals(ofRing.apply(ring + 1))) {
                    bands.add(new Band(ring, look));
                }
            }
            return new Bands(bands);
        }
    }

    public record Band(int lastRing, Look look) {}

    /** {@code shade} goes from 0, for blank, to 1. */
    public record Look(String text, double shade) {}

    public String json() {
        return Json.forScript(this);
    }
}
