//! English verbs of action, grouped by what they ask for.

use std::collections::HashMap;
use std::sync::LazyLock;

use crate::english::Verb;

/// Each sense: its family, the verbs that mean just that, and looser ways to ask for it.
///
/// A tool has the senses that its verb means outright, so "drop" may ask to cancel, but "cancel" never asks to delete.
const SENSES: &[(Verb, &str, &str)] = &[
    (
        Verb::Create,
        "create,add,make,new,insert,generate,set up,setup,open,register",
        "raise,file,log,enter,put,onboard,put in,start,save,record,submit,spin up,draw up,write up,build,establish,\
         stick,pop,include,append,sign up,set,issue,lodge,provision,open up,key in,put down,take on,initiate,take a,take an",
    ),
    (
        Verb::Create,
        "record,log,enter,note",
        "add,save,track,register,put,put in,put down,note down,jot down,write down,write up,capture,clock,file,book,\
         mark,input,key in,store,report,submit",
    ),
    (
        Verb::Create,
        "submit,file,lodge,report,raise,request,apply for,claim",
        "put in,send in,hand in,open,log,make,create,add,enter,ask for,put through,new,flag,book,place,start,put down",
    ),
    (
        Verb::Create,
        "enroll,enrol,sign up,subscribe,register,onboard,join,admit,invite",
        "add,put,put down,enlist,set up,new,create,check in,book in,bring on,take on,opt in",
    ),
    (Verb::Create, "issue,award,place", "give,grant,create,make,raise,put,put in,new,generate,add,sort out,extend"),
    (Verb::Create, "provision,launch", "create,new,spin up,stand up,bring up,fire up,set up,start,boot,deploy,make"),
    (
        Verb::Remove,
        "delete,remove,erase,discard,destroy,trash,drop,purge",
        "get rid of,throw away,throw out,toss,bin,scrap,ditch,dispose of,take out of,take off the,take off my,\
         take off our,take down,take away,strike,wipe,nuke,axe,junk,dump,chuck,tear down,clear out,kick out",
    ),
    (
        Verb::Remove,
        "cancel,void,withdraw,retract,annul,rescind,abort",
        "call off,scrap,drop,scratch,kill,axe,ditch,pull,take back,remove,delete,nix,abandon,back out of,revoke",
    ),
    (
        Verb::Remove,
        "terminate,end,retire,decommission",
        "cancel,tear down,close,close out,wind down,wind up,discontinue,kill,destroy,take out of,phase out",
    ),
    (Verb::Remove, "clear,flush,purge,wipe,empty,invalidate", "clear out,clean out,bust"),
    (
        Verb::Remove,
        "unsubscribe,unregister,unenroll,opt out,deregister",
        "remove,drop,take off the,take off my,take off our,take out of,withdraw",
    ),
    (Verb::Remove, "waive,forgive,write off", "cancel,drop,excuse,let off,clear,remove"),
    (Verb::Remove, "archive", "shelve,file away,put away"),
    (
        Verb::Change,
        "update,change,edit,modify,amend,adjust,alter,revise,set",
        "switch,switch over,correct,fix,tweak,bump,bump up,raise,lower,increase,decrease,reduce,mark,turn up,turn down,\
         upgrade,downgrade,move,make,put,swap,flip,configure,dial down,dial up,push back,bring forward,reschedule,shift",
    ),
    (
        Verb::Change,
        "move,transfer,relocate,reschedule,postpone",
        "shift,push,push back,put back,bring forward,move up,move back,move over,bump,delay,defer,rebook,rearrange",
    ),
    (
        Verb::Change,
        "assign,reassign,allocate,delegate",
        "give,hand,hand over,hand off,pass,pass on,route,allot,transfer,put",
    ),
    (Verb::Change, "rename,retitle,relabel", ""),
    (Verb::Change, "restart,reboot", "bounce,cycle,relaunch,power-cycle"),
    (Verb::Change, "restore,recover,reinstate", "bring back,roll back,revert,get back,undelete"),
    (Verb::Change, "renew,extend,prolong,refill", "lengthen,reorder,repeat,roll over"),
    (Verb::Change, "merge,combine", "land,fold,consolidate"),
    (Verb::Change, "scale,resize", "scale up,scale down,scale out,grow,shrink,bump,bump up"),
    (Verb::Change, "reset", ""),
    (Verb::Change, "tag,label,mark,flag", ""),
    (
        Verb::Look,
        "get,find,search,look up,lookup,list,show,fetch,retrieve,check,view,display,locate,query,read,track",
        "look,look for,look at,look through,pull up,pull,bring up,dig out,dig up,track down,hunt for,check on,find out,\
         tell,give,browse,trace,seek,grab,inspect,scan",
    ),
    (
        Verb::Compute,
        "calculate,compute,estimate,determine,solve,evaluate",
        "work out,figure out,calc,find,get,give,tell,add up,reckon",
    ),
    (Verb::Compute, "convert", "turn into,change into,export,transform"),
    (
        Verb::Send,
        "send,post,message,email,text,notify,mail,announce,broadcast,page,alert",
        "shoot,fire off,send out,send off,send over,forward,resend,ping,tell,write,dispatch,deliver,sms,dm,e-mail,issue",
    ),
    (Verb::Send, "pay,transfer,remit,wire", "send,settle,pay off,pay out,move,settle up"),
    (Verb::Send, "refund,reimburse,repay", "pay back,give back,send back,credit back"),
    (Verb::Send, "ship,dispatch,deliver", "send,mail,post,send out,send off,courier"),
    (Verb::Send, "share", "send,give"),
    (Verb::Send, "call,phone,dial,ring", "ring up,call up"),
    (Verb::Send, "lend,loan", "check out,lend out,loan out,issue,borrow,sign out"),
    (Verb::Send, "top up,recharge,credit,deposit", "add,put,load,refill"),
    (
        Verb::Acquire,
        "book,reserve,schedule,arrange",
        "set up,line up,pencil in,fit in,slot in,squeeze in,book in,put down,grab,secure,organize,organise,make,new,\
         create,add,queue,queue up,save,put,sign up",
    ),
    (Verb::Acquire, "buy,purchase,order", "book,reorder,grab,pick up,procure,restock,place,request"),
    (Verb::Acquire, "rent,hire", "reserve,book,borrow,take on,bring on"),
    (Verb::Release, "deploy,release,publish,roll out", "push,ship,roll,push out,put out,ship out"),
    (
        Verb::Start,
        "start,run,launch,begin,execute,trigger,perform",
        "kick off,fire up,start up,initiate,set off,turn on,switch on,carry out,invoke,rerun,boot",
    ),
    (Verb::Start, "play,listen,watch,hear", "put on,stream"),
    (Verb::Start, "enable,activate,turn on,switch on", "flip on,power on,power up,toggle on,reactivate"),
    (Verb::Start, "resume,unpause,unfreeze,unblock,unlock,reopen,reactivate", ""),
    (Verb::Start, "print", "print out,print off,run off"),
    (
        Verb::Stop,
        "disable,deactivate,turn off,switch off",
        "shut off,flip off,power off,power down,toggle off,offboard,cut off",
    ),
    (Verb::Stop, "stop,halt,kill,shut down", "end,shut off,turn off,switch off,abort,terminate,cease,power off,cut"),
    (Verb::Stop, "pause,suspend,freeze", "put on hold,place on hold"),
    (Verb::Stop, "block,lock,freeze,ban", "bar,lock down,lock out,blacklist"),
    (
        Verb::Stop,
        "close,resolve,complete,finish",
        "close out,close down,shut down,wrap up,finish off,finish up,tick off,check off,cross off,close off,conclude",
    ),
    (Verb::Stop, "revert,roll back,rollback,undo", "back out,reverse"),
    (Verb::Stop, "free,vacate,release", "free up,give up"),
    (Verb::Accept, "approve,accept,authorize,authorise", "sign off,sign off on,green-light,greenlight,endorse"),
    (Verb::Accept, "grant,allow,permit", "give,let into,add,authorize,authorise"),
    (Verb::Refuse, "reject,deny,decline,refuse", "turn down,send back,pass on,knock back,veto,dismiss,turn away"),
    (Verb::Refuse, "revoke", "take away,take back,withdraw,remove,cancel,pull,rescind,void,strip"),
];
const _: () = assert!(SENSES.len() <= u64::BITS as usize);

/// A set of senses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Senses(u64);

/// A verb, alone or with the words that complete it.
pub struct Entry {
    /// What follows the verb: "call *off*".
    pub particles: Vec<&'static str>,
    /// What it means outright.
    pub strict: Senses,
    /// All that it may ask for.
    pub loose: Senses,
}

static ENTRIES: LazyLock<HashMap<&str, Vec<Entry>>> = LazyLock::new(|| {
    let mut verbs: HashMap<&str, Vec<Entry>> = HashMap::new();
    for (bit, (_, strict, loose)) in SENSES.iter().enumerate() {
        let sayings = strict.split(',').map(|one| (one, true)).chain(loose.split(',').map(|one| (one, false)));
        for (saying, is_strict) in sayings {
            let mut words = saying.split_whitespace();
            let Some(verb) = words.next() else { continue };
            let (entries, particles) = (verbs.entry(verb).or_default(), words.collect::<Vec<_>>());
            let at = entries.iter().position(|entry| entry.particles == particles).unwrap_or_else(|| {
                entries.push(Entry { particles, strict: Senses::default(), loose: Senses::default() });
                entries.len() - 1
            });
            entries[at].loose.0 |= 1 << bit;
            entries[at].strict.0 |= u64::from(is_strict) << bit;
        }
    }
    verbs
});

/// The entries that start with a verb in its plain form.
pub fn entries(verb: &str) -> &'static [Entry] {
    ENTRIES.get(verb).map_or(&[], Vec::as_slice)
}

/// The entry of a verb that stands alone.
pub fn bare(verb: &str) -> Option<&'static Entry> {
    entries(verb).iter().find(|entry| entry.particles.is_empty())
}

impl Entry {
    /// What a tool with this verb does.
    pub fn meaning(&self) -> Senses {
        if self.strict.is_empty() { self.loose } else { self.strict }
    }
}

impl Senses {
    /// What a lone verb means outright.
    pub fn of(verb: &str) -> Self {
        bare(verb).map(|entry| entry.strict).unwrap_or_default()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two have a sense in common.
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The family of each sense.
    pub fn families(self) -> impl Iterator<Item = Verb> {
        SENSES.iter().enumerate().filter(move |(bit, _)| self.0 >> bit & 1 == 1).map(|(_, sense)| sense.0)
    }
}
