package org.woolyprovision.engine.plan;

/** A user or group as a file names it. {@code id} is -1 where only the name is known. */
public record Account(String name, long id) {

    public boolean matches(String nameOrNumber) {
        return nameOrNumber.equals(name) || nameOrNumber.equals(Long.toString(id));
    }
}
