package chunklab.tune.server;

/**
 * The name of one thing that an operator can set, and where it is written.
 *
 * @param file relative to the server's folder; empty for a flag, which is wherever the server is started
 * @param name in YAML and TOML, the path to it joined by dots
 */
record Key(Format format, String file, String name) {
    enum Format {
        FLAG("="),
        PROPERTIES("="),
        YAML(": "),
        TOML(" = "),
        OPTIONS(":");

        /** What stands between the name and the value. */
        final String separator;

        Format(String separator) {
            this.separator = separator;
        }
    }

    static Key flag(String property) {
        return new Key(Format.FLAG, "", "-D" + property);
    }

    static Key property(String name) {
        return new Key(Format.PROPERTIES, "server.properties", name);
    }

    static Key yaml(String file, String path) {
        return new Key(Format.YAML, file, path);
    }

    static Key toml(String file, String path) {
        return new Key(Format.TOML, file, path);
    }

    static Key option(String name) {
        return new Key(Format.OPTIONS, "options.txt", name);
    }
}
