[description]
Opens EagerPool's management port, where the pool is read and retuned over Jolokia.

[depends]
eagerpool
server

[xml]
etc/eagerpool-jolokia.xml

[ini-template]
#eagerpool.jolokia.address=127.0.0.1
#eagerpool.jolokia.port=7979
#eagerpool.jolokia.user=admin

## With neither of these, a password is generated and kept in $JETTY_BASE/eagerpool-jolokia.password.
#eagerpool.jolokia.password=
#eagerpool.jolokia.passwordFile=
