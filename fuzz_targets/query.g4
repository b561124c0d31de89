// A small query language, for query.cc.
grammar Query;

options { caseInsensitive = true; }

query  : 'SELECT' expr (',' expr)* 'FROM' source ('WHERE' expr)? ('LIMIT' NUMBER)? EOF;
source : NAME | source 'JOIN' NAME 'ON' expr;
expr   : NUMBER | STRING | NAME | NAME '(' expr ')' | '(' expr ')'
       | expr ('*' | '+' | '=' | 'AND' | 'OR') expr;

NAME    : [a-z_] [a-z_0-9]*;
NUMBER  : [0-9]+;
STRING  : '\'' (~'\'' | '\'\'')* '\'';
COMMENT : '--' ~[\r\n]* -> skip;
SPACE   : [ \t\r\n]+ -> skip;
