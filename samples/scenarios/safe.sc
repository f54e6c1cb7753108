digit [right]; digit [right]; handle; close
beep; beep, unbolt; open; bolt

handle; digit [right]; handle; digit [right]; digit; handle; close; handle
buzz; beep; buzz; beep, unbolt; ; open; bolt; buzz

digit [!right]; digit [right]; digit [!right]; digit [right]; digit [right]; handle
beep; beep; beep; beep; beep, unbolt; open

digit [right]; timer; digit [right]; digit [right]; timer; handle
beep; buzz; beep; beep, unbolt; bolt; buzz

timer; digit [right]; digit [right]; handle; timer [night]; timer [!night]; handle; close; timer
; beep; beep, unbolt; open; alarm, lamp; alarm; ; bolt;

digit [right]; digit [right]; digit; timer; digit [!right]; handle; digit [right]; timer; timer
beep; beep, unbolt; ; bolt; beep; buzz; beep; buzz;

digit [right]; digit [right]; handle; handle; timer [!night]; timer [night]; close; digit [right]
beep; beep, unbolt; open; ; alarm; alarm, lamp; bolt; beep
