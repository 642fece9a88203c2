package org.woolyprovision.core.accounts;

/** The name of a user or group. The host's tools may be stricter. */
record AccountName(String text) {
    static AccountName parse(String text) {
        if (!text.matches("[^-:,/\\p{Cntrl}][^:,/\\p{Cntrl}]*")) {
            throw new IllegalArgumentException(
                    "an account's name is not empty, does not start with \"-\", and has no \":\", \",\" or \"/\"");
        }
        return new AccountName(text);
    }

    static void refuseLocal(boolean local) {
        if (local) {
            throw new IllegalArgumentException("\"local: true\" (libuser) is not supported; leave it out, unless a"
                    + " directory service has the same name, and then run luseradd or lgroupadd with \"command\"");
        }
    }

    @Override
    public String toString() {
        return text;
    }
}
