// The strings of the guided lessons, in Romanian.

export default {
  // Choosing a lesson
  title: 'Ore pentru clasă',
  lead: 'Fiecare durează 45 de minute. Ai nevoie de un proiector și de un browser pentru fiecare elev sau pereche. Un singur buton, Înainte, te conduce prin toată ora, cu întrebările de pus și răspunsurile lor.',
  plan: 'Citește planul celor {n} de minute',
  minute: '{n} min',
  start: 'Începe ora',
  'start.name': 'Numele clasei',
  'start.here': 'Începe „{lesson}”',
  'start.all': 'Cele trei ore',

  // Leading it
  progress: 'pasul {n} din {of} · minutele {from}–{to}',
  next: 'Înainte',
  back: 'Înapoi',
  reveal: 'Arată răspunsurile',
  ask: 'Trimite pe telefoane',
  done: 'Închide întrebarea',
  notes: 'Pentru profesor',
  leave: 'Ieși din oră',
  room: 'Clasa și comenzile',
  leaveSure: 'Ieși din oră și îi lași pe toți să joace liber?',
  hostOnly: 'Deschide proiectorul în browserul gazdei ca să vezi asta.',
  'own.question': 'O întrebare de-a ta',
  'own.options': 'Răspunsurile, despărțite prin virgulă sau punct și virgulă',
  'own.count': 'Dă între 2 și 9 răspunsuri, despărțite prin virgulă.',
  learned: 'Ce am învățat',
  best: 'Cine a ghicit cel mai bine',
  'best.tied': 'Și încă {n} cu același scor.',

  // On the phones
  'guess.choose': 'Alege un răspuns.',
  'guess.taken': 'Răspunsul tău e notat. Așteaptă-i pe ceilalți.',
  'guess.closed': 'Răspunsurile sunt pe ecranul mare.',
  'guess.right': 'Corect!',
  'guess.answer': 'Răspunsul: {answer}.',
  'guess.count': '{n} din {of} {n|a|au|au} răspuns',
  'phone.in': 'Ai intrat! Caută numele acesta pe ecranul mare:',
  'phone.watch': 'Privește ecranul mare.',
  'phone.score': 'Răspunsurile tale corecte: {n} din {of}.',

  // Steps that the lessons share
  join: 'Scanați codul sau tastați cele șase litere.',
  'join.note':
    'Fiecare elev primește o poreclă, care apare aici. Pentru cei întârziați, codul revine ori de câte ori clasa joacă. Tasta Page Down sau o telecomandă apasă și ea Înainte.',
  round: 'Câte o partidă fiecare. Puteți bate mașina?',
  'round.note':
    'Toți joacă cu aceeași mașină, iar ea învață din fiecare partidă încheiată. Treci mai departe când aproape toți au terminat. O partidă neterminată așteaptă următoarea etapă de joc.',
  free: 'Jucați cât vreți. Cine o mai poate bate?',
  'free.note':
    'Arată graficul. Victoriile recente depind de cât de bine joacă clasa, puterea reală nu. Dacă cineva pierde intenționat, lista clasei din sală arată cine și îi poate anula lecțiile.',
  podium: 'Cine a bătut mașina cel mai des?',
  'podium.note':
    'Întreabă-i pe câștigători care le e secretul. Ei i-au fost și cei mai buni profesori: fiecare victorie a lor a scos bile proaste.',
  end: 'Spuneți-i colegului într-o propoziție: cum a învățat?',
  'end.note':
    'Ascultă două-trei propoziții. Raportul are o parte pentru tine și câte o fișă pentru fiecare elev. Poate arăta prenumele, așa că deschide-l după ce oprești proiectorul.',

  // Sticks
  sticks: 'O mașină care învață',
  'sticks.about':
    'Clasa învață opt pahare cu bile să câștige la bețișoare, apoi citește strategia câștigătoare din pahare. Începe cu aceasta.',
  'sticks.learned':
    'O mașină poate învăța fără să i se spună cum. Încearcă mutări la întâmplare, le face mai probabile pe cele care au câștigat și mai puțin probabile pe cele care au pierdut. Aceasta este învățarea prin recompensă.',
  'sticks.rules': 'Acesta e jocul. E mai bine să începi sau să muți al doilea?',
  'sticks.rules.note':
    'Joacă o partidă cu clasa, cu opt creioane. Nu da încă răspunsul: cine începe poate câștiga mereu.',
  'sticks.belief': 'Pot paharele acestea să învețe să câștige, dacă nu le spune nimeni cum?',
  'sticks.belief.options': 'Da | Nu | Pot doar să aibă noroc',
  'sticks.belief.told': 'Țineți minte ce ați răspuns. Vom afla îndată.',
  'sticks.belief.note':
    'Aceasta e toată mașina: câte un pahar pentru fiecare număr de bețișoare rămase. Trage o bilă din acel pahar fără să se uite și ia atâtea bețișoare câte scrie pe bilă.',
  'sticks.volunteer': 'Unul dintre voi joacă pentru clasă. Ce pahar va folosi mașina mai întâi?',
  'sticks.volunteer.note':
    'Paharul 8. Un elev a fost tras la sorți, iar telefonul îl anunță. Poți alege altul din meniu. Treci mai departe când partida lui apare pe ecran.',
  'sticks.ball': 'Ce bilă va trage din paharul 8?',
  'sticks.ball.options': 'Un 1 | Un 2',
  'sticks.ball.told': 'Nimeni nu putea ști. Cu câte două bile de fiecare fel, e ca datul cu banul.',
  'sticks.ball.note':
    'Când arăți răspunsurile, se trage bila în partida voluntarului. Întreabă-i pe cei care au ghicit de unde au știut.',
  'sticks.show': 'Ce pahar urmează? La sfârșit, urmăriți bilele trase.',
  'sticks.show.note':
    'Apasă Trage o bilă după fiecare mutare a voluntarului, până la sfârșit. Dacă mașina câștigă, fiecare bilă trasă se întoarce cu o geamănă. Dacă pierde, bilele sunt scoase.',
  'sticks.changes': 'Care pahare s-au schimbat cel mai mult? De ce tocmai ele?',
  'sticks.changes.note':
    'Se schimbă doar paharele folosite. Uită-te la paharul 2: cine le ia pe amândouă câștigă mereu, deci învață întâi finalul. Paharul 7 nu se schimbă: mașina începe și nu are niciodată 7 în față.',
  'sticks.loss': 'Mașina a pierdut o partidă. Ce se întâmplă cu bilele trase?',
  'sticks.loss.options': 'Se pun la loc | Se pun la loc cu o geamănă | Sunt scoase',
  'sticks.loss.told':
    'Așa, mutările care pierd devin mai rare, iar cele care câștigă, mai probabile. Asta e toată învățarea ei.',
  'sticks.loss.note':
    'Întreabă dacă o mutare bună poate fi pedepsită. Da, dacă după ea vine una proastă. După multe partide, lucrurile se echilibrează.',
  'sticks.again': 'Încă o partidă fiecare. E mai greu acum?',
  'sticks.again.note':
    'Compară victoriile cu cele din prima rundă. Și elevii învață, așa că uită-te și la puterea reală.',
  'sticks.trainer': 'Acum o antrenează un jucător perfect. De ce o ajută asta?',
  'sticks.trainer.note':
    'Calculatorul joacă 250 de partide rapide. Așteaptă să se termine și urmărește paharul 8. Calculatorul pedepsește orice greșeală, pe când un adversar neatent mai răsplătește câte una. O mașină e doar atât de bună cât sunt exemplele ei.',
  'sticks.strategy': 'Citește paharele. Sunt 8 bețișoare și începi tu. Câte iei?',
  'sticks.strategy.options': '1 | 2 | Nu contează',
  'sticks.strategy.told': 'Lasă 6, apoi 3, apoi zero. Orice ar lua celălalt, tu completezi până la trei.',
  'sticks.strategy.note':
    'Pune un elev să citească bila cea mai deasă din paharele 8, 5, 4, 2 și 1. În 6 și 3 nicio bilă nu e bună. Dacă un pahar încă greșește, mergi un pas înapoi ca s-o mai antrenezi.',
  'sticks.ten': 'Acum sunt 10 bețișoare și începi tu. Câte iei?',
  'sticks.ten.options': '1 | 2 | Nu contează',
  'sticks.ten.told': 'Lasă 9. Regula e să lași mereu un multiplu de trei.',
  'sticks.ten.note': 'Dă-le perechilor un minut. N-au jucat niciodată cu 10 bețișoare și totuși mulți vor ști.',
  'sticks.limit': 'Dar mașina ce ar face cu 10 bețișoare?',
  'sticks.limit.options': 'Ar lua 1, ca noi | Ar începe un pahar nou și ar ghici | Ar lua 2, ca la 8',
  'sticks.limit.told': 'Nu are pahar pentru 10 și nu știe nimic despre multipli. Joacă bine fără să înțeleagă.',
  'sticks.limit.note': 'Revino la prima întrebare: au învățat paharele? Apoi întreabă dacă asta le face inteligente.',

  // Hexapawn
  hexapawn: 'Schimbă o regulă, pune-ți mașina la întrecere',
  'hexapawn.about':
    'O mașină învață Hexapion doar din înfrângeri. Apoi fiecare elev schimbă o regulă, primește o mașină pentru noul joc și o pune la întrecere cu celelalte.',
  'hexapawn.learned':
    'Același fel de a învăța se potrivește oricărui joc, chiar și unuia abia inventat. Mașina învață din greșeli, iar cu cât un joc are mai multe poziții, cu atât îi trebuie mai multe partide.',
  'hexapawn.rules': 'Câte trei pioni. Cum poți câștiga?',
  'hexapawn.rules.note':
    'Ajungi pe ultimul rând sau îl lași pe celălalt fără mutare. Pionii merg ca la șah. Arată un pas, o captură și un pion blocat. Elevii mută primii.',
  'hexapawn.side': 'Dacă nu greșește nimeni, cine câștigă?',
  'hexapawn.side.options': 'Primul jucător | Al doilea jucător | E remiză',
  'hexapawn.side.told': 'Aceasta e partea mașinii. Dar încă nu știe cum, așa că bateți-o cât mai puteți.',
  'hexapawn.side.note': 'Remiza e imposibilă, fiindcă cine nu poate muta pierde.',
  'hexapawn.show': 'Unul dintre voi joacă pentru clasă. Ce înseamnă săgețile de pe un pahar?',
  'hexapawn.show.note':
    'Fiecare poziție are un pahar, iar fiecare săgeată e o mutare, cu o bilă. Un elev a fost tras la sorți; poți alege altul din meniu. Apasă Trage o bilă după fiecare mutare a lui.',
  'hexapawn.changes': 'Unele bile au dispărut. Ce era greșit la acele mutări?',
  'hexapawn.changes.note':
    'Alege una și lasă un elev să arate răspunsul câștigător. Observă că niciun pahar n-a primit bile: mașina aceasta nu e răsplătită niciodată.',
  'hexapawn.loss': 'După o înfrângere renunță la o singură bilă. La care?',
  'hexapawn.loss.options': 'La prima trasă | La ultima trasă | La oricare',
  'hexapawn.loss.told': 'Ultima mutare a dus sigur la înfrângere. Cele dinainte poate au fost bune.',
  'hexapawn.loss.note': 'Dacă astfel se golește un pahar, poziția era deja pierdută, așa că e scoasă și bila dinainte.',
  'hexapawn.teachers': 'Cine a învățat-o mai multe pe mașină?',
  'hexapawn.teachers.options': 'Cei care au bătut-o | Cei care au pierdut | Toți la fel',
  'hexapawn.teachers.told': 'Se schimbă doar când pierde. Fiecare victorie a voastră a făcut-o mai grea pe următoarea.',
  'hexapawn.teachers.note':
    'Puterea reală urcă în trepte, iar fiecare treaptă e o înfrângere. La 100% n-o mai poate bate nimeni.',
  'hexapawn.invent': 'Schimbă o regulă. Încearcă-ți jocul. Apoi înscrie-te la întrecere.',
  'hexapawn.invent.note':
    'Telefoanele arată acum regulile ca text. Fiecare idee e la o apăsare, iar cei rapizi își pot scrie ideea lor. Pune vecinii să-și încerce jocurile. Fiecare înscris primește o mașină nouă, de partea care poate câștiga.',
  'hexapawn.fastest': 'Fiecare mașină are 60 de partide. Care vor fi apoi cele mai puternice?',
  'hexapawn.fastest.options': 'Cele cu puține pahare | Cele cu multe pahare | Nu contează',
  'hexapawn.fastest.told': 'Cel puțin de obicei: fiecare pahar trebuie să învețe singur. Să vedem.',
  'hexapawn.fastest.note':
    'Înainte pornește întrecerea. Elevii trebuie să țină pagina deschisă, fiindcă fiecare telefon își antrenează mașina.',
  'hexapawn.race': 'A început întrecerea! A cui mașină învață mai repede?',
  'hexapawn.race.note':
    'Durează cam jumătate de minut. Fiecare mașină își joacă jocul cu un jucător la întâmplare. Întreabă-i pe primul și pe ultimul ce au schimbat. Semnul ≈ arată un joc prea mare pentru o măsurare exactă.',
  'hexapawn.fair': 'A câștigat cea mai bună mașină sau cel mai ușor joc?',
  'hexapawn.fair.note':
    'Toate mașinile învață la fel, deci contează jocul și puțin norocul. Compară numărul de pahare de sus cu cel de jos. Apoi întreabă: câte ar trebui la șah?',
  'idea.capture': 'Capturezi și drept înainte',
  'idea.diagonal': 'Înaintezi și în diagonală',
  'idea.stuck': 'Cine e blocat câștigă',
  'idea.misere': 'Cine pierde câștigă',
  'idea.wider': 'Încă o coloană',
  'workshop.how': 'Apasă pe o idee sau schimbă tu textul. Poți încerca jocul mai jos.',
  'workshop.restart': 'Ia-o de la capăt',
  'workshop.enter': 'Mă înscriu la întrecere',
  'workshop.entered': 'Mașina ta e înscrisă la întrecere.',
  'workshop.faulty': 'Repară întâi rândurile marcate.',
  'workshop.alone': 'Pentru întrecere trebuie un joc în doi.',
  'workshop.same': 'Acesta e tot Hexapion. Schimbă întâi o regulă.',
  'race.entered': '{n} din {of} {n|s-a|s-au|s-au} înscris',
  'race.facts': '{cups} {cups|pahar|pahare|de pahare} · {n}/{of}',
  'race.room': 'Hexapionul meu',
  'race.training': 'Mașina ta se antrenează. Ține pagina deschisă.',
  'race.play': 'Joacă împotriva mașinii tale',
  'race.absent': 'Nu ai nicio mașină în întrecere. Ține cu cea a colegului.',
  'race.none': 'Nu s-a înscris nimeni. Mergi doi pași înapoi, la înscrieri.',

  // From cups to modern AI
  modern: 'De la pahare la IA modernă',
  'modern.about':
    'Partidele clasei la Patru în linie sunt predate la două mașini, una lângă alta. Doar una se descurcă într-o poziție pe care n-a mai văzut-o, iar elevii văd de ce.',
  'modern.learned':
    'Memoria nu ajunge când aproape orice situație e nouă. IA modernă învață tipare mici care se repetă, le adună și poate privi înainte. Asta înseamnă a generaliza, și tot poate greși.',
  'modern.rules': 'Un joc mai mare. Mai merge cu câte un pahar pentru fiecare poziție?',
  'modern.rules.note':
    'Amintește-le mașina: un pahar pentru fiecare poziție și bile pentru fiecare mutare. O victorie adaugă bile, o înfrângere scoate. Votați prin ridicarea mâinii.',
  'modern.count': 'Cam câte poziții are jocul acesta?',
  'modern.count.options': '4.500 | 4,5 milioane | 4.500 de miliarde',
  'modern.count.told': 'Cu un pahar pe secundă, umplerea lor ar dura peste 140.000 de ani.',
  'modern.count.note': 'La bețișoare ajungeau 8 pahare. Mașina aceasta face un pahar abia când întâlnește o poziție.',
  'modern.free': 'Jucați mai departe, cât de bine puteți. Devine mai bună?',
  'modern.free.note': 'Aproape deloc. Aceste partide sunt datele pentru restul orei, așa că strânge cel puțin 40.',
  'modern.weak': 'Atâtea partide, atâtea pahare. De ce e tot slabă?',
  'modern.weak.options': 'Are prea puține bile | Rar întâlnește o poziție de două ori | Uită partidele vechi',
  'modern.weak.told': 'După câteva mutări îi trebuie un pahar nou, iar ce a învățat un pahar nu ajută niciun altul.',
  'modern.weak.note':
    'Împarte paharele la partide: fiecare a făcut câteva noi. Întreabă cum se descurcă elevii cu o tablă pe care n-au mai văzut-o.',
  'modern.twins': 'O a doua mașină învață din aceleași partide. Ce e diferit?',
  'modern.twins.note':
    'Gânditorul pornește de la zero și nu primește niciun sfat. O bucată de tablă apare în foarte multe poziții, deci paharul ei e folosit mereu. Treci mai departe după ce s-a gândit la toate partidele.',
  'modern.block': 'Roșu are trei în linie. În ce coloană trebuie să joace Galben?',
  'modern.block.options': 'a | b | c | d | e | f | g',
  'modern.block.told': 'Ați recunoscut forma, deși tabla era nouă. Care mașină o vede și ea?',
  'modern.block.note':
    'Odată cu răspunsurile apar șansele fiecărei mutări la ambele mașini. Dacă gânditorul greșește, a avut prea puține partide: mergi înapoi și mai jucați.',
  'modern.win': 'Roșu poate câștiga în coloana g. Ce vor face paharele de poziții?',
  'modern.win.options': 'Vor juca g | Vor imita o poziție asemănătoare | Vor trage o coloană la întâmplare',
  'modern.win.told':
    'Un pahar nou are tot atâtea bile pentru fiecare mutare. Paharele nu știu ce înseamnă „asemănător”.',
  'modern.win.note':
    'Paharele găsesc victoria o dată din șapte. Gânditorul o găsește privind înainte: încearcă fiecare mutare înainte să aleagă.',
  'modern.why': 'Să privim în gânditor. Ce pătrate l-au făcut să aleagă mutarea?',
  'modern.why.note':
    'Privind înainte, elimină mutările care pierd pe loc, iar tiparele le judecă pe celelalte. Apasă un tipar ca să-i luminezi pătratele; X e roșu, iar O e galben. Numerele sunt ponderi, învățate din partidele clasei și din exercițiul propriu. Și o rețea neuronală învață ponderi, dar își găsește singură tiparele.',
  'modern.explore': 'Dictați mutări. Cât de repede devine poziția nouă? Îl puteți păcăli pe gânditor?',
  'modern.explore.note':
    'Joacă mutările clasei pentru ambele părți pe tabla mică. Ajung câteva ca să ieșiți din toate partidele de azi. O capcană din mai multe mutări îl poate păcăli și pe gânditor.',
  'modern.duel': 'Aceleași partide, două feluri de a învăța. Cine câștigă?',
  'modern.duel.note':
    'Joacă șase partide, din care nu învață nimic. Întreabă dacă e corect: au avut aceleași date, dar gânditorul și calculează mult mai mult.',
  'modern.chatbot': 'Un chatbot răspunde la o întrebare pe care n-a pus-o nimeni vreodată. Cum?',
  'modern.chatbot.options':
    'Are un pahar pentru fiecare întrebare | Combină tipare pe care le-a învățat | Un om tastează răspunsul',
  'modern.chatbot.told':
    'Ca și gânditorul, are ponderi învățate din exemple, dar cu miliardele. Și tot ca el, poate fi sigur de sine și totuși să greșească.',
  'modern.chatbot.note': 'Întreabă ce ar învăța din exemple proaste și cum i se pot verifica răspunsurile.',
  'twin.cups': 'Pahare de poziții',
  'twin.thinker': 'Gânditorul',
  'twin.cupsHow': 'Un pahar pentru fiecare tablă întreagă. Ține minte ce s-a întâmplat exact în acea poziție.',
  'twin.thinkerHow':
    'Un pahar pentru fiecare bucățică de tablă, cum ar fi patru pătrate în linie. Adună bucățile, privește înainte și exersează după fiecare partidă.',
  'twin.facts': '{n} {n|partidă|partide|de partide} · {cups} {cups|pahar folosit|pahare folosite|de pahare folosite}',
  'twin.practising': 'Gânditorul se gândește la partidele voastre: {n} din {of}.',
  'twin.failed': 'Gânditorul nu a putut fi creat. Reîncarcă pagina ca să încerci din nou.',
  'twin.unmet': 'Poziția aceasta nu a apărut în niciuna dintre partidele voastre ({of}).',
  'twin.met': 'Poziția aceasta a apărut în {n} dintre partidele voastre ({of}).',
  'twin.over': 'Partida s-a încheiat. Ia o mutare înapoi.',
  'twin.clear': 'Golește tabla',
  'twin.first': 'joacă cu roșu',
  'twin.second': 'joacă cu galben',
  'twin.duel': 'Joacă șase partide',

  // The report
  'report.open': 'Deschide raportul',
  'report.hostOnly': 'Doar gazda poate vedea raportul.',
  'report.parts': 'Ce se tipărește',
  'report.all': 'Tot',
  'report.class': 'Clasa',
  'report.pupils': 'Fișele elevilor',
  'report.print': 'Tipărește',
  'report.guesses': 'Ce a răspuns clasa',
  'report.count': '{n} {n|elev|elevi|de elevi}',
  'report.silent': 'Fără răspuns',
  'report.record':
    'Ai jucat {games} {games|partidă|partide|de partide}. Victorii: {wins}, remize: {draws}, înfrângeri: {losses}. Mașina a învățat din {lessons}.',
  'column.pupil': 'Elev',
  'column.games': 'Partide',
  'column.wins': 'Victorii',
  'column.draws': 'Remize',
  'column.losses': 'Înfrângeri',
  'column.lessons': 'Lecții date',
  'column.right': 'Răspunsuri corecte',
};
