package chunklab.nbt;

import java.util.List;

/**
 * A fixed list of tags of one kind.
 *
 * @param elementId the elements' {@link Tag#id()}; an empty list keeps the one it was read with
 */
public record ListTag(int elementId, List<Tag> elements) implements Tag {
    public ListTag {
        elements = List.copyOf(elements);
        for (int i = 0; i < elements.size(); i++) {
            // Comparing classes is cheaper than asking each for its id.
            if (i == 0
                    ? elements.get(i).id() != elementId
                    : elements.get(i).getClass() != elements.get(0).getClass()) {
                throw new IllegalArgumentException("a list of tag id " + elementId + " cannot hold " + elements.get(i));
            }
        }
    }

    public static ListTag of(List<? extends Tag> elements) {
        return new ListTag(elements.isEmpty() ? TagId.END : elements.get(0).id(), List.copyOf(elements));
    }
}
