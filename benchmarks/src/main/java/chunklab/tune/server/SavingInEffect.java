package chunklab.tune.server;

import chunklab.region.Compression;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The part of {@link InEffect} that is about saving. It adds to {@code warnings}. */
record SavingInEffect(Traits traits, ServerFolder folder, List<String> warnings) {
    Dial<Compression> compression() {
        Optional<Traits.Choice> obeyed = traits.compression.stream()
                .reduce((first, next) -> folder.setting(first.key()).written().isPresent() ? first : next);
        if (obeyed.isEmpty()) {
            return Dial.fixed(Compression.DEFLATE, Dial.NO_SETTING);
        }
        Map<String, Compression> words = obeyed.get().words();
        Setting setting = folder.setting(obeyed.get().key());
        Optional<String> written = setting.written().filter(word -> !word.matches("|default|-1"));
        Optional<Compression> understood =
                written.map(word -> words.get(obeyed.get().exactCase() ? word : word.toUpperCase(Locale.ROOT)));
        if (written.isPresent() && understood.isEmpty()) {
            List<String> known = words.keySet().stream().sorted().toList();
            warnings.add(
                    setting.source() + " is none of " + String.join(", ", known) + ", so the server uses deflate.");
        }
        return new Dial<>(
                understood.orElse(Compression.DEFLATE),
                understood.isPresent() ? setting.source() : Dial.DEFAULT,
                other -> words.keySet().stream()
                        .filter(word -> words.get(word) == other)
                        .map(setting::to)
                        .toList());
    }

    Dial<Boolean> sync() {
        traits.flushEachChunk
                .filter(key -> folder.isOn(new Traits.Switch(key, false)))
                .ifPresent(key -> warnings.add(folder.setting(key).source()
                        + " is on. It slows saving as synchronous writes do, which the figures leave out."));
        if (traits.sync.isEmpty()) {
            return Dial.fixed(false, Dial.NO_SETTING);
        }
        List<Setting> off = traits.sync.stream()
                .filter(one -> !folder.isOn(one))
                .map(one -> folder.setting(one.key()))
                .toList();
        Setting deciding = off.isEmpty() ? folder.setting(traits.sync.get(0).key()) : off.get(0);
        return new Dial<>(
                off.isEmpty(),
                deciding.written().isPresent() ? deciding.source() : Dial.DEFAULT + ", without " + deciding.key(),
                on -> on ? off.stream().map(one -> one.to(true)).toList() : List.of(deciding.to(false)));
    }
}
